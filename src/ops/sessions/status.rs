//! The status note: where a project stands, in a few words that replace the ones before.
//!
//! Its id follows from the project, so there cannot be two. That an agent wrote it is said in its
//! first line and its title, which go wherever the text goes, through the plugin too.

use std::path::Path;

use crate::error::Result;
use crate::history::plans::FileChange;
use crate::i18n::Language;
use crate::note::{Document, Key, Scope, time};
use crate::ops::{Changed, Notebook, Undo, now};
use crate::secret::{Masked, Raw, scrub};
use crate::store::project::{self, Place};
use crate::{error, outbound, t};

const PREFIX: &str = "n-status-";

outbound! {
    pub struct Status {
        pub id: Masked,
        /// Without the label.
        pub text: Masked,
        pub by_agent: bool,
        pub updated_at: Masked,
    }
}

impl Status {
    fn of(note: &Document) -> Option<Self> {
        let body = note.masked_body();
        let text = body.lines().filter(|line| !is_label(line)).collect::<Vec<_>>().join("\n");
        let status = Self {
            id: scrub(note.name()),
            text: body.map(|_| text.trim().to_owned()),
            by_agent: body.lines().any(is_label),
            updated_at: scrub(time::format(note.time(Key::UpdatedAt).unwrap_or_default())),
        };
        (!status.text.is_empty() && !note.flag(Key::Deleted)).then_some(status)
    }

    /// The text as it is to be passed on.
    pub fn labelled(&self) -> Masked {
        let label = self.by_agent.then(|| t!("current-agent-label"));
        Masked::join(label.iter().chain([&self.text]), "\n")
    }
}

fn is_label(line: &str) -> bool {
    [Language::English, Language::Chinese].into_iter().any(|language| {
        language.lookup("current-agent-label", &[]).is_some_and(|label| *label == *line.trim())
    })
}

/// The id of the status note of the project that `dir` is in. Worktrees share one.
pub fn status_id(dir: &Path) -> String {
    let project = Place::of(&project::root_of(dir)).in_main_checkout();
    let path = project.as_os_str().as_encoded_bytes();
    format!("{PREFIX}{:012x}", xxhash_rust::xxh3::xxh3_64(path) >> 16)
}

/// Labels a status note whose words an agent is changing, by whichever command or tool.
pub fn label_agents_status(change: &mut FileChange) -> Result<()> {
    let FileChange { before, after, .. } = change;
    let same = |before: &Document| before.body() == after.body() && before.title() == after.title();
    if !after.name().starts_with(PREFIX) || before.as_ref().is_some_and(same) {
        return Ok(());
    }
    if !after.body().is_blank() && !after.masked_body().lines().next().is_some_and(is_label) {
        let words = after.body().owned();
        after.set_body(Raw::new(&t!("current-agent-label")));
        after.append(words.borrowed());
    }
    let title = t!("current-title-agent", project = after.get(Key::Workspace));
    after.set_title(Raw::new(&title))
}

impl Notebook {
    /// The status of the project that `dir` is in.
    pub fn status(&self, dir: &Path) -> Result<Option<Status>> {
        Ok(self.store.read(&status_id(dir))?.as_ref().and_then(Status::of))
    }

    /// Replaces the project's status; blank text clears it. What it was stays in the history.
    pub fn set_status(&self, dir: &Path, text: Raw<&str>) -> Result<Changed> {
        crate::ops::body::refuse_placeholders(text)?;
        let (id, project, lock) = (status_id(dir), project::root_of(dir), self.lock()?);
        let before = self.store.read(&id)?;
        if before.is_none() && text.is_blank() {
            return Err(error!(NoStatus));
        }
        let mut note = before.clone().unwrap_or_else(|| Document::new(&id, now()));
        if before.is_none() {
            note.set_scope(&Scope::Project(project.to_string_lossy().into_owned()))?;
            // The plugin leaves an empty file where it has purged a note.
            if self.path(&id).metadata().is_ok_and(|file| file.is_file() && file.len() == 0) {
                self.store.remove(&lock, &id)?;
            }
        }
        note.set_title(Raw::new(&t!("current-title", project = note.get(Key::Workspace))))?;
        note.set_body(Raw::new(""));
        note.append(if text.is_blank() { Raw::new("") } else { text });
        note.set_flag(Key::Deleted, false);
        if text.holds_credential() {
            note.set_flag(Key::Sensitive, true);
        }
        self.end_sitting(&id);
        let written = self.write(&lock, None, FileChange::of(before.clone(), note))?;
        let undo = before.map_or_else(
            || Undo::of_creation(&written.note),
            |before| Undo::of_edit(before, written.note.clone()),
        );
        Ok(Changed { note: written.note, undo: Some(undo), conflict: written.conflict })
    }
}
