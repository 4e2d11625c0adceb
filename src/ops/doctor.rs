//! Looks over the store, the settings, the bridge, the terminal and the optional programs. It
//! changes no note, and calls no server.

use std::process::{Command, Stdio};

use super::Notebook;
use super::settings::Review;
use crate::error::{Error, Result};
use crate::i18n::label;
use crate::os;
use crate::secret::Masked;
use crate::{outbound, t};

#[derive(Clone, Copy)]
pub enum Level {
    Fine,
    /// Something optional is missing, or could be better.
    Advice,
    Problem,
}

outbound! {
    pub struct Finding {
        /// `store`, `settings`, `bridge`, `terminal`, `keys`, `model` or `programs`.
        pub area: Masked,
        /// `fine`, `advice` or `problem`.
        pub level: Masked,
        /// Unless all is fine, it ends with what to do.
        pub message: Masked,
    }
}

impl Finding {
    pub fn new(area: &'static str, level: Level, message: Masked) -> Self {
        let level = ["fine", "advice", "problem"][level as usize];
        Self { area: Masked::literal(area), level: Masked::literal(level), message }
    }

    pub fn is_problem(&self) -> bool {
        &*self.level == "problem"
    }

    pub fn mark(&self) -> Masked {
        Masked::literal(match &*self.level {
            "fine" => "✓ ",
            "advice" => "· ",
            _ => "✗ ",
        })
    }

    pub fn line(&self) -> Masked {
        t!("doctor-line", area = label("doctor-area", &self.area), message = self.message)
    }

    pub fn verdict(findings: &[Self]) -> Masked {
        t!("doctor-verdict", count = findings.iter().filter(|it| it.is_problem()).count())
    }
}

type Remarks = Vec<(Level, Masked)>;

fn problems(messages: impl IntoIterator<Item = Masked>) -> Remarks {
    messages.into_iter().map(|message| (Level::Problem, message)).collect()
}

fn output(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program).args(args).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

impl Notebook {
    pub fn examine(&self, review: Review) -> Vec<Finding> {
        let areas = [
            ("store", self.examine_store()),
            ("settings", Ok(self.examine_settings(review))),
            ("bridge", self.examine_bridge()),
            ("terminal", Ok(examine_terminal())),
            ("model", Ok(self.examine_model())),
            ("programs", Ok(self.examine_programs())),
        ];
        let findings = |(area, remarks): (&'static str, Result<Remarks>)| {
            let remarks = remarks.unwrap_or_else(|error| problems([error.message()]));
            remarks.into_iter().map(move |(level, message)| Finding::new(area, level, message))
        };
        areas.into_iter().flat_map(findings).collect()
    }

    fn examine_store(&self) -> Result<Remarks> {
        let (catalog, path) = (self.catalog()?, self.short_path(self.root()));
        let mut found = self.problems(&catalog);
        let mistakes: Vec<_> = self.config().mistakes.iter().map(|it| it.error.message()).collect();
        found.retain(|problem| !mistakes.contains(problem));
        found.extend(self.reverted().iter().map(|note| self.reverted_warning(note)));
        let mut remarks = problems(found);
        if let Ok(about) = self.root().metadata() {
            remarks.insert(
                0,
                (Level::Fine, t!("doctor-notes", count = catalog.notes().count(), path = path)),
            );
            remarks.extend(problems(self.lock().err().as_ref().map(Error::message)));
            remarks.extend(
                os::is_shared(&about).then(|| (Level::Advice, t!("doctor-shared", path = path))),
            );
        } else {
            remarks.insert(0, (Level::Fine, t!("doctor-no-store", path = path)));
        }
        let slow = self.index_status()?.problem.map(|cause| t!("doctor-no-index", cause = cause));
        remarks.extend(slow.map(|message| (Level::Advice, message)));
        Ok(remarks)
    }

    /// What is wrong in `config.toml`, with what only the app can judge.
    pub fn setting_mistakes(&self, review: Review) -> Vec<Masked> {
        let config = self.config();
        let errors = config.mistakes.iter().map(|it| it.error.clone()).chain(review(self, &config));
        errors.map(|error| error.message()).collect()
    }

    fn examine_settings(&self, review: Review) -> Remarks {
        let config = self.config();
        let mut remarks = problems(self.setting_mistakes(review));
        if remarks.is_empty() {
            let path = self.short_path(&self.config_file());
            remarks.push((
                Level::Fine,
                t!("doctor-settings", count = config.written.len(), path = path),
            ));
        }
        remarks
    }

    fn examine_bridge(&self) -> Result<Remarks> {
        let (status, path) = (self.dsh_status()?, self.short_path(self.dsh.root()));
        let mut remarks = vec![if status.installed {
            (Level::Fine, t!("dsh-installed", path = path))
        } else {
            (Level::Advice, t!("dsh-not-installed", path = path))
        }];
        remarks.extend(status.plugin_active.then(|| (Level::Advice, t!("dsh-plugin-active"))));
        remarks.extend(problems(status.problems));
        Ok(remarks)
    }

    fn examine_model(&self) -> Remarks {
        let status = self.model_status();
        vec![(if status.ready { Level::Fine } else { Level::Advice }, status.summary)]
    }

    fn examine_programs(&self) -> Remarks {
        let mut remarks = Vec::new();
        remarks.push(match output("git", &["--version"]) {
            Some(version) => (Level::Fine, t!("doctor-git", version = version)),
            None => (Level::Advice, t!("doctor-no-git")),
        });
        if variable("VISUAL").or_else(|| variable("EDITOR")).is_none() {
            remarks.push((Level::Advice, t!("doctor-no-editor")));
        }
        let outside = self.capabilities().into_iter().filter(|it| &*it.name != "model");
        remarks.extend(outside.map(|it| {
            let level = if it.available { Level::Fine } else { Level::Advice };
            (
                level,
                t!("doctor-capability", title = it.title, state = it.state(), detail = it.detail),
            )
        }));
        remarks
    }
}

fn examine_terminal() -> Remarks {
    let term = variable("TERM").filter(|term| term != "dumb");
    let mut remarks = vec![match term {
        Some(term) => (Level::Fine, t!("doctor-terminal", term = term)),
        None => (Level::Advice, t!("doctor-no-terminal")),
    }];
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable).unwrap_or_default();
    if !locale.to_lowercase().replace('-', "").contains("utf8") {
        remarks.push((Level::Advice, t!("doctor-locale")));
    }
    type Check = (&'static str, fn(&str) -> bool);
    let tmux: [Check; 4] = [
        ("extended-keys", |value| value != "off"),
        ("focus-events", |value| value == "on"),
        ("set-clipboard", |value| value == "on"),
        ("escape-time", |value| value.parse().is_ok_and(|ms: u32| ms <= 50)),
    ];
    for (option, suits) in tmux.into_iter().filter(|_| variable("TMUX").is_some()) {
        if output("tmux", &["show-options", "-sv", option]).is_some_and(|value| !suits(&value)) {
            remarks.push((Level::Advice, t!(&format!("doctor-tmux-{option}"))));
        }
    }
    remarks
}
