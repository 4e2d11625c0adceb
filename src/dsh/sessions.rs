//! Finds DSH's sessions in its files, whether or not it is running.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::log::{Checkpoint, Header, Log};
use super::titles::Titles;
use super::{Home, children, read_json};
use crate::error::{At, Result};
use crate::note::is_plain_id;
use crate::store::parallel;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Session {
    pub id: String,
    /// Empty until the first prompt.
    pub title: String,
    pub cwd: String,
    pub updated_ms: i64,
    /// The folder with its log.
    pub dir: PathBuf,
    pub seen: Seen,
}

/// How far a log had come when it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    len: u64,
    modified: Option<SystemTime>,
    /// Its time of creation and its version. Event numbers hold only within one log.
    identity: (i64, u32),
    last_event: Option<i64>,
}

/// Sessions as they were read earlier, by their folders.
pub type Known = foldhash::HashMap<PathBuf, Session>;

#[derive(Default, Deserialize)]
struct Workspaces {
    global: Global,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Global {
    archived_session_ids: HashSet<String>,
}

impl Home {
    /// It holds a folder for each working directory, and those one for each session.
    pub fn sessions_dir(&self) -> PathBuf {
        self.root.join("sessions")
    }

    /// The file that says which sessions are archived.
    pub fn workspaces_file(&self) -> PathBuf {
        self.root.join("storages/workspace.json")
    }

    pub fn workspace_dirs(&self) -> Result<Vec<PathBuf>> {
        let root = self.sessions_dir();
        let entries = fs::read_dir(&root).at_optional(&root)?.into_iter().flatten().flatten();
        Ok(entries.map(|entry| entry.path()).collect())
    }

    pub fn session_dirs(&self) -> Result<Vec<PathBuf>> {
        Ok(self.workspace_dirs()?.iter().flat_map(|dir| children(dir)).collect())
    }

    pub fn archived_sessions(&self) -> HashSet<String> {
        let workspaces: Workspaces = read_json(&self.workspaces_file()).unwrap_or_default();
        workspaces.global.archived_session_ids
    }

    /// Most recently active first, without sub-agents, archived sessions and unreadable logs.
    pub fn sessions(&self) -> Result<Vec<Session>> {
        Ok(self.listed(self.sessions_in(&self.session_dirs()?, &Known::default())))
    }

    /// Leaves out the archived sessions, and puts the most recently active first.
    pub fn listed(&self, mut sessions: Vec<Session>) -> Vec<Session> {
        let archived = self.archived_sessions();
        sessions.retain(|session| !archived.contains(&session.id));
        sessions.sort_by(|a, b| b.updated_ms.cmp(&a.updated_ms).then_with(|| a.id.cmp(&b.id)));
        sessions
    }

    /// The sessions in these folders, archived or not, without sub-agents and unreadable logs.
    pub fn sessions_in(&self, dirs: &[PathBuf], known: &Known) -> Vec<Session> {
        let titles = LazyLock::new(|| Titles::read(&self.root.join("storages")));
        let cached = |header: &Header| titles.checkpoint(header);
        // Logs differ a thousandfold in size, so each thread takes the next one when it is free.
        let read = parallel::map_large(dirs, || (), |(), dir| read(dir, known.get(dir), &cached));
        read.into_iter().flatten().collect()
    }

    /// The folder of the session with this full id, even if it is archived or a sub-agent's.
    pub fn session_dir(&self, id: &str) -> Result<Option<PathBuf>> {
        if is_plain_id(id) && !id.starts_with('.') {
            let mut named = self.workspace_dirs()?.into_iter().map(|dir| dir.join(id));
            if let Some(dir) = named.find(|dir| dir.is_dir()) {
                return Ok(Some(dir));
            }
        }
        // DSH escapes unusual characters in a folder's name.
        let header = |dir: &Path| Log::open(dir).ok()?.header();
        Ok(self.session_dirs()?.into_iter().find(|dir| header(dir).is_some_and(|own| own.id == id)))
    }
}

/// `cached` is what DSH's own cache knows of the title.
fn read(
    dir: &Path,
    before: Option<&Session>,
    cached: &dyn Fn(&Header) -> Option<Checkpoint>,
) -> Option<Session> {
    let log = Log::open(dir).ok()?;
    if let Some(same) =
        before.filter(|it| (it.seen.len, it.seen.modified) == (log.len, log.modified))
    {
        return Some(same.clone());
    }
    // A fork has a parent too, but it is the user's own session.
    let header = log.header().filter(|header| header.origin.as_deref() != Some("subagent"))?;
    let (identity, last) = ((header.created_at, header.version), log.last_event());
    let own = before.filter(|it| it.seen.identity == identity && it.seen.len < log.len);
    let own = own.and_then(|it| {
        Some(Checkpoint { seq: it.seen.last_event?, title: Some(it.title.clone()) })
    });
    Some(Session {
        title: log.title(own.or_else(|| cached(&header)).as_ref()).unwrap_or_default(),
        updated_ms: last.time.unwrap_or(header.created_at),
        id: header.id,
        cwd: header.cwd,
        dir: dir.to_owned(),
        seen: Seen { len: log.len, modified: log.modified, identity, last_event: last.seq },
    })
}
