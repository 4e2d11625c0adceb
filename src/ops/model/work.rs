//! What a workflow is, and what it has to hand while it runs.

use std::cell::RefCell;

use super::Proposal;
use crate::error;
use crate::error::Result;
use crate::i18n::label;
use crate::llm::jobs::Job;
use crate::llm::{Control, Question};
use crate::note::Document;
use crate::ops::{Catalog, Notebook};
use crate::secret::{Masked, scrub};
use crate::workflow::{Options, Takes};

const MOST_CHARACTERS: usize = 12_000;

pub struct Workflow {
    /// As it is typed. The messages `workflow-<name>` and `workflow-<name>-about` describe it.
    pub name: &'static str,
    /// It cannot run without one, so no job is started.
    pub needs_model: bool,
    pub takes: &'static [Takes],
    pub steps: Steps,
    /// Does one step, given its notes as they are now. It writes nothing.
    pub run: fn(&Work<'_>, &[Document]) -> Result<Proposal>,
}

/// How the chosen notes fall into steps. Each step gives at most one plan.
#[derive(Clone, Copy)]
pub enum Steps {
    EachNote,
    /// It makes its own steps of the chosen notes.
    Groups(Grouping),
    /// The same, for work that is usually done on the whole notebook and not on the open note.
    Notebook(Grouping),
}

type Grouping = fn(&Chosen<'_>) -> Result<Vec<Vec<String>>>;

pub struct Chosen<'a> {
    pub notes: &'a Notebook,
    pub catalog: &'a Catalog,
    /// `None` for the whole notebook.
    pub names: Option<&'a [String]>,
    pub options: &'a Options,
}

impl Workflow {
    pub fn label(&self) -> Masked {
        label("workflow", self.name)
    }

    pub fn about(&self) -> Masked {
        label("workflow", &format!("{}-about", self.name))
    }
}

pub struct Work<'a> {
    pub notes: &'a Notebook,
    /// From when the job was started or resumed.
    pub catalog: &'a Catalog,
    /// Its texts are masked.
    pub options: &'a Options,
    pub control: &'a Control,
    pub(super) job: &'a Job,
    /// The questions of this step so far.
    pub(super) asked: RefCell<Vec<Question>>,
}

impl Work<'_> {
    pub fn has_model(&self) -> bool {
        self.notes.route().is_ok()
    }

    /// Empty if there is none.
    pub fn instruction(&self) -> Masked {
        self.options.instruction.as_ref().map(scrub).unwrap_or_default()
    }

    /// The model's whole reply; from the job's own store if it has been paid for already. Check each
    /// reply before asking again: if the step fails, its last reply is the one thrown away.
    pub fn ask(&self, system: &Masked, user: &Masked) -> Result<String> {
        let question = Question { system: system.clone(), user: user.clone() };
        self.asked.borrow_mut().push(question.clone());
        if let Some(reply) = self.job.reply(&question) {
            return Ok(reply);
        }
        let reply = self.notes.ask_model(&self.job.order.workflow, &question, self.control)?;
        self.job.keep_reply(&question, &reply).map(|()| reply)
    }

    /// Throws away every reply of this step, so that resuming asks afresh.
    pub(super) fn forget_replies(&self) {
        self.asked.take().iter().for_each(|question| self.job.forget_reply(question));
    }

    pub fn questions(&self) -> Vec<Masked> {
        self.options.questions.iter().map(scrub).collect()
    }

    /// The longest text that is sent in one question: the plugin's `organizeMaxChars`.
    pub fn most_characters(&self) -> usize {
        let set = self.notes.store.settings().unwrap_or_default().number("organizeMaxChars");
        set.filter(|&most| most > 0).unwrap_or(MOST_CHARACTERS)
    }

    /// Refuses a note whose `text` is longer than that.
    pub fn check_length(&self, note: &Document, text: &str) -> Result<()> {
        let (length, most) = (text.chars().count(), self.most_characters());
        if length > most {
            return Err(error!(NoteTooLong, note = note.name(), length = length, most = most));
        }
        Ok(())
    }
}
