//! The list of DSH's sessions: what its files say, with what each running DSH knows on top.

use std::path::Path;

use crate::dsh::Session;
use crate::dsh::socket::LiveSession;
use crate::error::Result;
use crate::note::{short_session, time};
use crate::ops::Notebook;
use crate::secret::{Masked, scrub};
use crate::{error, outbound, t, text};

outbound! {
    #[derive(PartialEq)]
    pub struct SessionRow {
        pub session_id: Masked,
        pub short: Masked,
        /// The title, or the short id while there is none.
        pub name: Masked,
        /// The last component of `cwd`.
        pub workspace: Masked,
        pub cwd: Masked,
        /// Empty if nothing has happened in it yet.
        pub updated_at: Masked,
        /// A running DSH has it loaded.
        pub live: bool,
        /// Its agent is at work.
        pub running: bool,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionState {
    Present,
    Archived,
    Deleted,
}

impl SessionRow {
    pub(super) fn of(session: &Session, loaded: &[LiveSession]) -> Self {
        let live =
            loaded.iter().filter(|live| live.id == session.id).max_by_key(|live| live.running);
        let newer = live.map(|live| &live.title).filter(|title| !title.is_empty());
        let (short, title) = (short_session(&session.id), newer.unwrap_or(&session.title).trim());
        Self {
            session_id: scrub(&session.id),
            short: scrub(short),
            // A title is made from the first prompt.
            name: super::events::mask(if title.is_empty() { short } else { title }),
            workspace: scrub(Path::new(&session.cwd).file_name().unwrap_or_default().display()),
            cwd: scrub(&session.cwd),
            updated_at: match session.updated_ms {
                0 => Masked::default(),
                at => scrub(time::format(at)),
            },
            live: live.is_some(),
            running: live.is_some_and(|live| live.running),
        }
    }

    pub fn updated_ms(&self) -> Option<i64> {
        time::parse(&self.updated_at)
    }

    pub fn state_label(&self) -> Masked {
        if self.running { t!("session-running") } else { t!("session-idle") }
    }
}

/// Groups sessions by directory. The groups, and the sessions in each, keep their order.
pub fn by_workspace(sessions: &[SessionRow]) -> Vec<Vec<&SessionRow>> {
    let (mut places, mut groups) = (foldhash::HashMap::default(), Vec::new());
    for row in sessions {
        let place = *places.entry(&*row.cwd).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(row);
    }
    groups
}

impl Notebook {
    /// DSH's sessions, most recently active first, without sub-agents and archived ones.
    pub fn sessions(&self) -> Result<Vec<SessionRow>> {
        let (stored, loaded) = std::thread::scope(|scope| {
            let loaded = scope.spawn(|| self.loaded_sessions());
            (self.stored_sessions(), loaded.join().unwrap_or_default())
        });
        let (stored, archived) = (stored?, self.dsh.archived_sessions());
        let mut rows: Vec<_> = stored.iter().map(|it| SessionRow::of(it, &loaded)).collect();
        // DSH stores a session only once something has happened in it.
        let unstored = loaded.iter().filter(|live| {
            !live.subagent
                && !archived.contains(&live.id)
                && stored.iter().all(|it| it.id != live.id)
        });
        rows.extend(unstored.map(|live| {
            let (id, cwd) = (live.id.clone(), live.cwd.clone());
            SessionRow::of(&Session { id, cwd, ..Session::default() }, &loaded)
        }));
        Ok(rows)
    }

    /// What every running DSH has in memory. One that does not answer leaves us with its files.
    pub(super) fn loaded_sessions(&self) -> Vec<LiveSession> {
        self.dsh.bridges().iter().flat_map(|bridge| bridge.loaded().unwrap_or_default()).collect()
    }

    /// Finds a listed session by its id, its exact title, or the start of its id or short id.
    pub fn find_session(&self, wanted: &str) -> Result<SessionRow> {
        let (sessions, wanted) = (self.sessions()?, wanted.trim());
        let starts = |id: &str| id.starts_with(wanted);
        let tests: [&dyn Fn(&SessionRow) -> bool; 3] =
            [&|row| *row.session_id == *wanted, &|row| *row.name == *wanted, &|row| {
                starts(&row.session_id)
                    || row.session_id.strip_prefix("session-").is_some_and(starts)
            }];
        for test in tests.into_iter().filter(|_| !wanted.is_empty()) {
            match &sessions.iter().filter(|row| test(row)).collect::<Vec<_>>()[..] {
                [] => {}
                [row] => return Ok((*row).clone()),
                found => {
                    let line = |row: &&SessionRow| {
                        format!("\n  {}  {}", row.session_id, text::one_line(&row.name))
                    };
                    let candidates: String = found.iter().take(20).map(line).collect();
                    return Err(error!(
                        AmbiguousSession,
                        session = wanted,
                        count = found.len(),
                        candidates = candidates
                    ));
                }
            }
        }
        Err(error!(NoSession, session = wanted))
    }

    /// The stored session with this full id, even if it is archived.
    pub fn session(&self, id: &str) -> Result<Option<SessionRow>> {
        let dirs = Vec::from_iter(self.dsh.session_dir(id)?);
        Ok(self
            .dsh
            .sessions_in(&dirs, &self.known_sessions())
            .first()
            .map(|it| SessionRow::of(it, &[])))
    }

    /// What has become of the session with this full id.
    pub fn session_state(&self, id: &str) -> Result<SessionState> {
        Ok(match self.dsh.session_dir(id)? {
            None if self.loaded_sessions().iter().all(|live| live.id != id) => {
                SessionState::Deleted
            }
            _ if self.dsh.archived_sessions().contains(id) => SessionState::Archived,
            _ => SessionState::Present,
        })
    }
}
