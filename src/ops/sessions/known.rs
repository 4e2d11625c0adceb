//! What was last read from each log, kept in the cache folder, so that a listing reads only the
//! logs that have changed, and of those only what is new.

use std::path::PathBuf;

use crate::dsh::sessions::{Known, Session};
use crate::error::Result;
use crate::ops::Notebook;
use crate::store::json;

impl Notebook {
    fn known_file(&self) -> PathBuf {
        self.places.cache.join(&self.key).join("sessions.json")
    }

    /// A cache that is damaged or cannot be written costs only time.
    pub(super) fn known_sessions(&self) -> Known {
        by_folder(json::read(&self.known_file()).unwrap_or_default())
    }

    /// Every session in these folders as it is now, archived ones too. They must be all there are.
    pub(super) fn survey_sessions(&self, dirs: &[PathBuf]) -> Known {
        let before = self.known_sessions();
        let mut sessions = self.dsh.sessions_in(dirs, &before);
        let mut changed = sessions.len() != before.len();
        for session in sessions.iter_mut().filter(|it| before.get(&it.dir) != Some(it)) {
            (session.title, changed) = (super::events::mask(&session.title).to_string(), true);
        }
        if changed {
            let _ = json::write_disposable(&self.known_file(), &sessions);
        }
        by_folder(sessions)
    }

    /// Most recently active first, without sub-agents and archived sessions.
    pub(super) fn stored_sessions(&self) -> Result<Vec<Session>> {
        Ok(self.dsh.listed(self.survey_sessions(&self.dsh.session_dirs()?).into_values().collect()))
    }
}

pub(super) fn by_folder(sessions: Vec<Session>) -> Known {
    sessions.into_iter().map(|session| (session.dir.clone(), session)).collect()
}
