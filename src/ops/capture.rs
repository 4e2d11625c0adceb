//! Quick capture, and joining it to the capture before.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Change, Notebook, Undo, now};
use crate::error::{At, Result};
use crate::note::capture::{Capture, JOIN_WINDOW_MS, can_join};
use crate::note::{Document, Key, Revision, Role, Scope};
use crate::secret::Raw;
use crate::store::{Lock, json, project};
use crate::{error, t};

/// Where the user is working.
#[derive(Clone)]
pub struct Origin {
    pub dir: PathBuf,
    /// The full id of the DSH session, if known.
    pub session: Option<String>,
}

impl Origin {
    /// The current directory, and the session whose shell this is.
    pub fn here() -> Result<Self> {
        Ok(Self { dir: std::env::current_dir().at(Path::new("."))?, session: Self::session() })
    }

    /// The session whose shell this is.
    pub fn session() -> Option<String> {
        std::env::var("DSH_SESSION_ID").ok().filter(|id| !id.trim().is_empty())
    }

    /// The git root, or else the directory itself.
    pub fn project(&self) -> PathBuf {
        project::root_of(&self.dir)
    }

    pub(super) fn stamp(&self, note: &mut Document) -> Result<()> {
        note.set(Key::SessionId, self.session.as_deref().unwrap_or_default())?;
        note.set_directory(&self.dir.to_string_lossy())
    }
}

/// The latest capture from one session or directory. Remembering it spares a look at every note.
#[derive(Serialize, Deserialize)]
struct Latest {
    from: String,
    note: String,
    revision: Revision,
    at: i64,
}

pub struct Captured {
    pub note: Document,
    /// It was added to the capture before.
    pub joined: bool,
    pub undo: Undo,
}

impl Notebook {
    /// Losing this file only means that the next capture starts a new note.
    fn recent_captures(&self) -> Vec<Latest> {
        let mut recent: Vec<Latest> =
            json::read(&self.store.state("captures.json")).unwrap_or_default();
        recent.retain(|latest| (0..JOIN_WINDOW_MS).contains(&(now() - latest.at)));
        recent
    }

    /// The note that a capture from here would join now.
    pub fn capture_target(&self, origin: &Origin) -> Option<Document> {
        let from = self.capturer(origin);
        let latest = self.recent_captures().into_iter().find(|latest| latest.from == from)?;
        let note = self.store.read(&latest.note).ok()??;
        // The app may have gone on to follow another session since.
        let same_session = origin
            .session
            .as_deref()
            .is_none_or(|session| ["", session].contains(&&*note.get(Key::SessionId)));
        (note.revision() == latest.revision && can_join(&note) && same_session).then_some(note)
    }

    /// An agent's captures go by its session, and the user's by the directory.
    fn capturer(&self, origin: &Origin) -> String {
        let session = origin.session.clone().filter(|_| self.is_agent());
        session.unwrap_or_else(|| origin.dir.to_string_lossy().into_owned())
    }

    fn keep_captures(&self, recent: &[Latest]) {
        let _ = json::write_disposable(&self.store.state("captures.json"), &recent);
    }

    /// A change that the user did not make, such as a model's title, must not end the joining.
    pub fn keep_joining(&self, _: &Lock, before: Revision, note: &Document) {
        let mut recent = self.recent_captures();
        let changed =
            |latest: &&mut Latest| latest.note == note.name() && latest.revision == before;
        if let Some(latest) = recent.iter_mut().find(changed) {
            latest.revision = note.revision();
            self.keep_captures(&recent);
        }
    }

    /// A convention always starts a new note, and a `quote` joins only another quote.
    pub fn capture(
        &self,
        capture: &Capture,
        origin: &Origin,
        quote: bool,
        join: bool,
    ) -> Result<Captured> {
        if capture.text.is_blank() {
            return Err(error!(Empty));
        }
        super::body::refuse_placeholders(capture.text.borrowed())?;
        let sensitive = capture.text.holds_credential().then_some(true);
        let mut change = Change {
            tag: ["quick".to_owned()].into_iter().chain(capture.tags.clone()).collect(),
            sensitive,
            ..Change::default()
        };
        let lock = self.lock()?;
        let target = self
            .capture_target(origin)
            .filter(|target| join && !capture.convention && quote == (target.kind() == "quote"));
        let note = if let Some(before) = &target {
            let mut after = before.clone();
            capture.join(&mut after, now());
            self.apply(&change, &mut after)?;
            self.commit(&lock, before, after)?.note
        } else {
            change.title =
                Some(capture.title().unwrap_or_else(|| Raw::from(&*t!("capture-untitled"))));
            change.kind = quote.then(|| "quote".to_owned());
            if capture.convention {
                change.role = Some(Role::Convention);
                change.scope =
                    Some(Scope::Project(origin.project().to_string_lossy().into_owned()));
            }
            self.create(&lock, None, |note| {
                origin.stamp(note)?;
                note.append(capture.text.borrowed());
                self.apply(&change, note)
            })?
        };
        let (mut recent, from) = (self.recent_captures(), self.capturer(origin));
        recent.retain(|latest| latest.from != from);
        recent.push(Latest {
            from,
            note: note.name().to_owned(),
            revision: note.revision(),
            at: now(),
        });
        self.keep_captures(&recent);
        Ok(Captured {
            joined: target.is_some(),
            undo: target.map_or_else(
                || Undo::of_creation(&note),
                |before| Undo::of_edit(before, note.clone()),
            ),
            note,
        })
    }
}
