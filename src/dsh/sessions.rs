//! Finds DSH's sessions in its files, whether or not it is running.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::log::Log;
use super::titles::Titles;
use super::{Home, children, read_json};
use crate::error::{At, Result};
use crate::note::is_plain_id;
use crate::store::parallel;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Session {
    pub id: String,
    /// Empty until the first prompt.
    pub title: String,
    pub cwd: String,
    pub updated_ms: i64,
    /// The folder with its log.
    pub dir: PathBuf,
}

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
        let (mut sessions, archived) =
            (self.sessions_in(&self.session_dirs()?), self.archived_sessions());
        sessions.retain(|session| !archived.contains(&session.id));
        sessions.sort_by(|a, b| b.updated_ms.cmp(&a.updated_ms).then_with(|| a.id.cmp(&b.id)));
        Ok(sessions)
    }

    /// The sessions in these folders, archived or not, without sub-agents and unreadable logs.
    pub fn sessions_in(&self, dirs: &[PathBuf]) -> Vec<Session> {
        if dirs.is_empty() {
            return Vec::new();
        }
        let titles = Titles::read(&self.root.join("storages"));
        // Logs differ a thousandfold in size, so each thread takes the next one when it is free.
        let read = parallel::map_large(dirs, || (), |(), dir| read(dir, &titles));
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

fn read(dir: &Path, titles: &Titles) -> Option<Session> {
    let log = Log::open(dir).ok()?;
    // A fork has a parent too, but it is the user's own session.
    let header = log.header().filter(|header| header.origin.as_deref() != Some("subagent"))?;
    Some(Session {
        title: log.title(titles.checkpoint(&header).as_ref()).unwrap_or_default(),
        updated_ms: log.last_time().unwrap_or(header.created_at),
        id: header.id,
        cwd: header.cwd,
        dir: dir.to_owned(),
    })
}
