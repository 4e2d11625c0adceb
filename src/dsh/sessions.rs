//! Lists DSH's sessions from its files, whether or not it is running.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, iter, panic, thread};

use serde::Deserialize;

use super::log::Reader;
use super::titles::Titles;
use super::{Home, children, read_json};
use crate::error::{At, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub id: String,
    /// Empty until the first prompt.
    pub title: String,
    pub cwd: String,
    pub updated_ms: i64,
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
    /// Most recently active first, without sub-agents, archived sessions and unreadable logs.
    pub fn sessions(&self) -> Result<Vec<Session>> {
        let root = self.root.join("sessions");
        let projects = fs::read_dir(&root).at_optional(&root)?.into_iter().flatten().flatten();
        let dirs: Vec<PathBuf> = projects.flat_map(|project| children(&project.path())).collect();
        let storages = self.root.join("storages");
        let workspaces: Workspaces =
            read_json(&storages.join("workspace.json")).unwrap_or_default();
        let archived = workspaces.global.archived_session_ids;
        let titles = Titles::read(&storages);

        // Logs differ a thousandfold in size, so each thread takes the next one when it is free.
        let next = AtomicUsize::new(0);
        let work = || -> Vec<Session> {
            let mut reader = Reader::default();
            iter::from_fn(|| dirs.get(next.fetch_add(1, Ordering::Relaxed)))
                .filter_map(|dir| read(&mut reader, dir, &archived, &titles))
                .collect()
        };
        let mut sessions = thread::scope(|scope| {
            let other = scope.spawn(work);
            let mut sessions = work();
            sessions.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            sessions
        });
        sessions.sort_by(|a, b| b.updated_ms.cmp(&a.updated_ms).then_with(|| a.id.cmp(&b.id)));
        Ok(sessions)
    }
}

fn read(
    reader: &mut Reader,
    dir: &Path,
    archived: &HashSet<String>,
    titles: &Titles,
) -> Option<Session> {
    let mut log = reader.open(dir)?;
    let header = log.header()?;
    // A fork has a parent too, but it is the user's own session.
    if header.origin.as_deref() == Some("subagent") || archived.contains(&header.id) {
        return None;
    }
    Some(Session {
        title: log.title(titles.checkpoint(&header).as_ref()).unwrap_or_default(),
        updated_ms: log.last_time().unwrap_or(header.created_at),
        id: header.id,
        cwd: header.cwd,
    })
}
