//! `config`, `keys` and `doctor`.

use std::process::ExitCode;

use super::Out;
use crate::error::Result;
use crate::ops::Notebook;
use crate::ops::doctor::Finding;
use crate::ops::settings::{KeyRow, Review, SettingRow};
use crate::secret::{Masked, scrub};
use crate::{outbound, t, text};

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// List every setting with its value (the default); * marks those that you have set
    List,
    /// Print one setting's value
    Get {
        /// A name from the list, or keys.PLACE.ACTION
        setting: String,
    },
    /// Check a value and keep it
    Set {
        /// A name from the list, or keys.PLACE.ACTION
        setting: String,
        /// The value; keys are separated by spaces
        #[arg(allow_hyphen_values = true)]
        value: String,
    },
    /// Go back to a setting's default
    Reset {
        /// A name from the list, or keys.PLACE.ACTION
        setting: String,
    },
    /// Take back the last change of a setting
    Revert,
    /// Print the path of config.toml
    Path,
}

outbound! {
    struct Settings { count: usize, settings: Vec<SettingRow> }
    struct OneSetting { setting: SettingRow }
    struct Keys { count: usize, keys: Vec<KeyRow> }
    struct Findings { problems: usize, findings: Vec<Finding> }
}

pub fn config(command: Option<Command>, notes: &Notebook, review: Review, out: &Out) -> Result<()> {
    let command = command.unwrap_or(Command::List);
    let setting = match &command {
        Command::List => return list(notes, review, out),
        Command::Path => return out.line(&scrub(notes.config_file().display())),
        Command::Get { setting } => notes.setting(setting)?,
        Command::Set { setting, value } => notes.set_setting(setting, Some(value), review)?,
        Command::Reset { setting } => notes.set_setting(setting, None, review)?,
        Command::Revert => notes.revert_setting()?,
    };
    match command {
        _ if out.json => out.value(&OneSetting { setting }),
        Command::Get { .. } => out.line(&setting.value),
        _ => out.line(&t!("setting-is", key = setting.key, value = setting.value)),
    }
}

fn list(notes: &Notebook, review: Review, out: &Out) -> Result<()> {
    let settings = notes.settings();
    notes.setting_mistakes(review).iter().for_each(|mistake| out.say(mistake));
    if out.json {
        return out.value(&Settings { count: settings.len(), settings });
    }
    settings.iter().try_for_each(|row| {
        let mark = if row.changed { "*" } else { " " };
        let key = row.key.map(|key| format!("{mark} {key:24}"));
        let value = row.value.map(|value| format!("{:9}", text::one_line(value)));
        out.line(&Masked::join([&key, &value, &row.about], "  "))
    })
}

pub fn keys(keys: Vec<KeyRow>, out: &Out) -> Result<()> {
    if out.json {
        return out.value(&Keys { count: keys.len(), keys });
    }
    keys.iter().try_for_each(|row| {
        let name =
            Masked::join([&row.place, &row.action], ".").map(|name| format!("keys.{name:28}"));
        let keys = Masked::join(&row.keys, " ").map(|keys| format!("{keys:20}"));
        out.line(&Masked::join([&name, &keys, &row.about], "  "))
    })
}

/// Exits with 1 if there is a problem. Advice is none.
pub fn doctor(findings: Vec<Finding>, out: &Out) -> Result<ExitCode> {
    let problems = findings.iter().filter(|finding| finding.is_problem()).count();
    if out.json {
        out.value(&Findings { problems, findings })?;
    } else {
        findings.iter().try_for_each(|finding| out.line(finding.mark().push(&finding.line())))?;
        out.say(&Finding::verdict(&findings));
    }
    Ok(if problems == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
