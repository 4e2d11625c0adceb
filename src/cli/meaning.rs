//! `index meaning on|off`, and what the other `index` commands say and do about vectors.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};

use super::Out;
use crate::error::Result;
use crate::ops::{By, Meaning, MeaningStatus, Notebook, Readiness};
use crate::secret::{Masked, scrub};
use crate::{outbound, t, text};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Turn it on: fetch the model if need be and embed the notes. Run it again to resume
    On(Choice),
    /// Turn it off and delete the vectors; a downloaded model stays
    Off,
    /// Print the model's vector for a text
    #[command(hide = true)]
    Vector { text: String },
}

#[derive(clap::Args)]
pub struct Choice {
    /// A model on Hugging Face as owner/name, or the endpoint's model; `default` for the usual one
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Use the model in this folder, and download nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["model", "mirror", "endpoint"])]
    folder: Option<PathBuf>,
    /// Download from this mirror [default: $HF_ENDPOINT, else huggingface.co]
    #[arg(long, value_name = "URL", conflicts_with = "endpoint")]
    mirror: Option<String>,
    /// Send masked text to this OpenAI-style API, and run no model here
    #[arg(long, value_name = "URL", requires = "model")]
    endpoint: Option<String>,
    /// The environment variable that holds the endpoint's key
    #[arg(long, value_name = "NAME", requires = "endpoint")]
    key_env: Option<String>,
}

outbound! {
    struct Status {
        meaning: MeaningStatus,
    }
}

impl Choice {
    /// With no flags, the model stays the one that was last chosen.
    fn applied_to(self, mut old: Meaning, notes: &Notebook) -> Meaning {
        old.mirror = self.mirror.or(old.mirror).filter(|mirror| !mirror.is_empty());
        if self.model.is_none() && self.folder.is_none() {
            return Meaning { on: true, ..old };
        }
        Meaning {
            model: self.model.filter(|model| model != "default" || self.endpoint.is_some()),
            folder: self.folder.map(|folder| notes.expand(&folder)),
            endpoint: self.endpoint,
            key_env: self.key_env,
            ..old.with_default_model()
        }
    }
}

/// The values of `search --by`.
pub fn rankings() -> impl TypedValueParser<Value = By> {
    PossibleValuesParser::new(["both", "text", "meaning"]).map(|name| match &*name {
        "text" => By::Text,
        "meaning" => By::Meaning,
        _ => By::Both,
    })
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<()> {
    match command {
        Command::On(choice) => {
            let settings = choice.applied_to(notes.meaning_settings()?, notes);
            notes.set_meaning(&settings)?;
            settings.endpoint.iter().for_each(|url| out.say(&t!("meaning-sends", url = url)));
            embed(notes)?;
        }
        Command::Off => notes.set_meaning(&Meaning { on: false, ..notes.meaning_settings()? })?,
        Command::Vector { text } => {
            return out.line(&scrub(serde_json::json!(notes.vector(&scrub(text))?)));
        }
    }
    let meaning = notes.meaning_status(&notes.catalog()?)?;
    if out.json { out.value(&Status { meaning }) } else { out.line(&described(&meaning)) }
}

/// Fetches the model and embeds the notes, behind a progress bar if stderr is a terminal.
pub fn embed(notes: &Notebook) -> Result<()> {
    let bar = ProgressBar::no_length();
    let embedded = notes.embed_notes(&mut |readiness| {
        let Some(progress) = readiness.progress() else { return true };
        let (label, counts) = match readiness {
            Readiness::Downloading(_) => {
                (t!("meaning-bar-download"), "{decimal_bytes}/{decimal_total_bytes}")
            }
            _ => (t!("meaning-bar-embed"), "{pos}/{len}"),
        };
        if bar.message() != *label {
            let style = ProgressStyle::with_template(&format!("{{msg}} {{wide_bar}} {counts}"));
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        }
        bar.update(|state| {
            state.set_len(progress.total as u64);
            state.set_pos(progress.done as u64);
        });
        bar.set_message(label.to_string());
        true
    });
    bar.finish_and_clear();
    embedded
}

pub fn described(status: &MeaningStatus) -> Masked {
    if !status.on {
        return t!("meaning-is-off");
    }
    let summary = status.model.as_ref().map(|model| {
        let size = text::byte_size(status.bytes);
        t!(
            "meaning-status",
            done = status.embedded,
            total = status.notes,
            size = size,
            model = model
        )
    });
    let too_long = (status.too_long > 0).then(|| t!("meaning-too-long", count = status.too_long));
    Masked::join([&summary, &too_long, &status.problem].into_iter().flatten(), "\n")
}
