//! Small helpers that the user turns on: a capture's title and tags, the meaning of a remark on a
//! quote, and when to read a reference. They work for the user only, and never for an agent.

use std::io::Write;
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::rewrite::{GIST, TITLE_CELLS};
use super::{Control, Proposal, Question};
use crate::error;
use crate::error::Result;
use crate::note::{Document, Key, Role, Scope};
use crate::ops::Notebook;
use crate::secret::{Masked, Raw, scrub};
use crate::store::{atomic, project};
use crate::workflow::prompt::{gist, prompt, sections};
use crate::workflow::{covered, covered_title, labels, reply};

const TAGS_OFFERED: usize = 100;
const WHEN_PATIENCE: Duration = Duration::from_secs(8);
/// Holds why a helper last failed, since one in the background has nowhere to say so.
const FAILURE_FILE: &str = "model-failure.txt";

/// Work for a helper on a note that has just been saved. It holds nothing unmasked.
#[derive(Serialize, Deserialize)]
pub struct Chore {
    note: String,
    /// Of the title, tags and kind as they were saved. One that has changed since is the user's.
    saved: [u64; 3],
    remark: Option<String>,
}

#[derive(Deserialize)]
struct Advice {
    #[serde(default)]
    title: String,
    tags: Vec<String>,
    kind: Option<String>,
    inject: Option<String>,
    everywhere: Option<bool>,
    when: Option<String>,
}

impl Chore {
    fn new(note: &Document, remark: Option<String>) -> Self {
        Self { note: note.name().to_owned(), saved: labels::fingerprints(note), remark }
    }
}

impl Notebook {
    /// An injected capture is left alone, since its title is part of what agents are told.
    pub fn capture_chore(&self, note: &Document, joined: bool) -> Option<Chore> {
        let wanted = self.config().model.title_captures && !self.is_agent();
        (wanted && !joined && note.role() == Role::Off).then(|| Chore::new(note, None))
    }

    pub fn remark_chore(&self, note: &Document, remark: Raw<&str>) -> Option<Chore> {
        let wanted = self.config().model.read_remarks && !self.is_agent() && !remark.is_blank();
        wanted.then(|| Chore::new(note, Some(covered(remark).to_string())))
    }

    /// Leaves a chore to a process of its own, so that a command can end at once.
    pub fn do_chore_later(&self, chore: Option<Chore>) {
        let Some(chore) = chore.and_then(|chore| serde_json::to_vec(&chore).ok()) else { return };
        let child = self.start_detached(&["model", "chore"], Stdio::piped());
        if let Some(mut input) = child.ok().and_then(|child| child.stdin) {
            let _ = input.write_all(&chore);
        }
    }

    /// Returns the note's name.
    pub fn do_chore(&self, chore: &Chore) -> Result<String> {
        self.require_user()?;
        self.noting_failure(self.advise(chore)).map(|()| chore.note.clone())
    }

    fn noting_failure<T>(&self, result: Result<T>) -> Result<T> {
        let path = self.store.state(FAILURE_FILE);
        match &result {
            Ok(_) => drop(std::fs::remove_file(path)),
            Err(error) => drop(atomic::write_disposable(&path, error.message().as_bytes())),
        }
        result
    }

    pub(super) fn helper_failure(&self) -> Option<Masked> {
        std::fs::read_to_string(self.store.state(FAILURE_FILE)).ok().map(scrub)
    }

    fn advise(&self, chore: &Chore) -> Result<()> {
        let (note, catalog) = (self.read(&chore.note)?, self.catalog()?);
        let known = labels::commonest(catalog.own().flat_map(|entry| entry.tags()));
        let offered = covered(Raw::new(&known[..known.len().min(TAGS_OFFERED)].join("\n")));
        let remark = chore.remark.as_ref().map(scrub);
        let user = sections(&[
            ("tags", &offered),
            ("remark", &remark.clone().unwrap_or_default()),
            ("note", &gist(&covered(note.body()), GIST)),
        ]);
        let (name, system) = match remark {
            Some(_) => ("remark", prompt!("remark")),
            None => ("capture", prompt!("capture")),
        };
        let said = self.ask_model(name, &Question { system, user }, &Control::default())?;
        let advice: Advice = reply::json(&said)?;
        let title =
            remark.is_none().then(|| labels::line(&advice.title, TITLE_CELLS)).transpose()?;
        let kind = advice
            .kind
            .as_deref()
            .filter(|kind| ["note", "decision", "todo", "link"].contains(kind));

        let lock = self.lock()?;
        let before = self.read(&chore.note)?;
        if before.flag(Key::Deleted) || before.role() != Role::Off {
            return Ok(());
        }
        let (mut after, now) = (before.clone(), labels::fingerprints(&before));
        let [own_title, own_tags, own_kind] = [0, 1, 2].map(|at| now[at] != chore.saved[at]);
        if let Some(title) = title.filter(|_| !own_title) {
            after.set_title(Raw::new(&title))?;
        }
        if !own_tags {
            after.set_tags(&[after.tags(), labels::tags(&advice.tags, &known)].concat())?;
        }
        if let Some(kind) = kind.filter(|_| remark.is_some() && !own_kind) {
            after.set_kind(kind, "")?;
        }
        let note = self.commit(&lock, &before, after)?.note;
        self.keep_joining(&lock, before.revision(), &note);
        drop(lock);
        if remark.is_some() { self.propose_injection(&note, &advice) } else { Ok(()) }
    }

    fn propose_injection(&self, note: &Document, advice: &Advice) -> Result<()> {
        let named = |role: &Role| advice.inject.as_deref() == Some(role.name());
        let Some(role) = [Role::Convention, Role::Reference].into_iter().find(named) else {
            return Ok(());
        };
        let (mut proposal, dir) = (Proposal::default(), note.get(Key::Cwd));
        proposal.when =
            advice.when.as_ref().and_then(|when| labels::line(when, 200).ok()).map(Raw::from);
        let injected = proposal.edit(note);
        injected.set_role(role)?;
        if advice.everywhere != Some(true) && !dir.is_empty() {
            let root = project::root_of(std::path::Path::new(&*dir));
            injected.set_scope(&Scope::Project(root.to_string_lossy().into_owned()))?;
        }
        self.propose("remark", proposal).map(drop)
    }

    /// Whether [`Notebook::suggest_when`] would ask: the note has no wording of the user's yet.
    pub fn suggests_when(&self, note: &Document) -> bool {
        let worded = || self.mount_text(note).is_some_and(|when| when != note.title());
        self.config().model.suggest_when && !self.is_agent() && !worded()
    }

    /// When an agent should read this reference. It gives up after eight seconds.
    pub fn suggest_when(&self, note: &Document) -> Result<Raw> {
        let text = gist(&covered(note.body()), GIST);
        let user = sections(&[("title", &covered_title(note)), ("note", &text)]);
        let (question, control) = (Question { system: prompt!("when"), user }, Control::default());
        let (asking, ended) = mpsc::channel::<()>();
        let timer = control.clone();
        std::thread::spawn(move || {
            let _ = ended.recv_timeout(WHEN_PATIENCE);
            timer.cancel();
        });
        let said = self.ask_model("when", &question, &control);
        let said =
            said.map_err(|error| if control.is_cancelled() { error!(WhenTooSlow) } else { error });
        drop(asking);
        self.noting_failure(said.and_then(|said| labels::line(&said, 200)).map(Raw::from))
    }
}
