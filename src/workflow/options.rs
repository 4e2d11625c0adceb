//! What a workflow is told besides its notes.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::secret::{Mask, scrub};
use crate::{error, t};

const MOST_CHARACTERS: usize = 4000;
const MOST_ITEMS: usize = 20;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    pub instruction: Option<String>,
    /// A language, a period or a format.
    pub to: Option<String>,
    pub questions: Vec<String>,
    pub urls: Vec<String>,
    /// JSON that says what to draw.
    pub description: Option<String>,
}

/// One of the [`Options`] that a workflow takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    Instruction,
    /// `to` is any language.
    Language,
    /// `to` is one of these. The app shows each as the message `<workflow>-to-<word>`, if there is one.
    OneOf(&'static [&'static str]),
    Questions,
    Urls,
    Description,
}

impl Takes {
    /// As the agent's tool names it.
    pub fn parameter(self) -> String {
        match self {
            Self::Instruction => "instruction".into(),
            Self::Language => "to".into(),
            Self::OneOf(choices) => format!("to: {}", choices.join("|")),
            Self::Questions => "questions".into(),
            Self::Urls => "urls".into(),
            Self::Description => "description".into(),
        }
    }
}

impl Options {
    /// Trimmed and masked, or an error if `workflow` has no use for one.
    pub fn checked(self, workflow: &str, takes: &[Takes]) -> Result<Self> {
        let careful = |text: &str| Mask::CAREFUL.value(text).to_string();
        let filled = |text: String| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        let options = Self {
            instruction: self.instruction.and_then(filled).map(|text| careful(&text)),
            to: self.to.and_then(filled).map(|text| careful(&text)),
            questions: self.questions.into_iter().filter_map(filled).map(|q| careful(&q)).collect(),
            urls: self
                .urls
                .into_iter()
                .filter_map(filled)
                .map(|url| scrub(url).to_string())
                .collect(),
            description: self.description.and_then(filled).map(|text| scrub(text).to_string()),
        };
        let choices = takes.iter().find_map(|takes| match takes {
            Takes::OneOf(choices) => Some(*choices),
            _ => None,
        });
        let unwanted = [
            ("instruction", options.instruction.is_some(), Takes::Instruction),
            ("to", options.to.is_some() && choices.is_none(), Takes::Language),
            ("question", !options.questions.is_empty(), Takes::Questions),
            ("url", !options.urls.is_empty(), Takes::Urls),
            ("description", options.description.is_some(), Takes::Description),
        ];
        let wrong = |cause| Err(error!(BadOption, cause = cause));
        if let Some((name, ..)) =
            unwanted.iter().find(|(_, given, it)| *given && !takes.contains(it))
        {
            return wrong(t!("option-unwanted", workflow = workflow, option = name));
        }
        if let Some((to, choices)) = options.to.as_deref().zip(choices)
            && !choices.contains(&to)
        {
            return Err(error!(BadChoice, key = "--to", value = to, choices = choices.join(", ")));
        }
        if takes.contains(&Takes::Language) && options.to.is_none() {
            return wrong(t!("option-needs-language"));
        }
        // Where there are pages to read, they can be the subject.
        if takes.contains(&Takes::Questions)
            && !takes.contains(&Takes::Urls)
            && options.questions.is_empty()
        {
            return wrong(t!("option-needs-question", workflow = workflow));
        }
        let lists = [&options.questions, &options.urls];
        let texts = lists.into_iter().flatten().chain(&options.instruction).chain(&options.to);
        let longest = texts.map(|text| text.chars().count()).max();
        if lists.iter().any(|list| list.len() > MOST_ITEMS) || longest > Some(MOST_CHARACTERS) {
            return wrong(t!("option-too-long", characters = MOST_CHARACTERS, items = MOST_ITEMS));
        }
        Ok(options)
    }
}
