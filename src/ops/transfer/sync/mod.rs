//! Sync through git. Each file is compared with the version that both sides last had; what is
//! merged is written here first and pushed afterwards, so a failure at any point loses nothing.

mod files;
mod round;
mod state;

use std::path::PathBuf;

pub use state::Remote;

use self::round::Round;
use self::state::State;
use super::SyncReport;
use crate::error;
use crate::error::Result;
use crate::exchange::Watcher;
use crate::exchange::git::{blob_id, shown};
use crate::ops::{Notebook, Progress};
use crate::secret::scrub;
use crate::store::backups::Cause;

/// How often to start again when another machine pushes between our fetch and our push.
const ATTEMPTS: usize = 5;
/// More missing files than this, if they are also most of the store, look like an accident.
const MANY_REMOVED: usize = 10;

#[derive(Clone, Copy, Default)]
pub struct SyncOptions {
    /// Fetches and reports, and changes neither side.
    pub dry_run: bool,
    /// Git may ask for a password on the terminal.
    pub may_ask: bool,
    /// The user has confirmed that most notes are meant to be gone.
    pub remove_many: bool,
}

impl Notebook {
    /// Returns the report, and the backup that undoes what it changed here.
    pub fn sync(
        &self,
        options: SyncOptions,
        watcher: Watcher<'_>,
    ) -> Result<(SyncReport, Option<PathBuf>)> {
        self.require_user()?;
        self.remote()?.ok_or_else(|| error!(NoRemote))?;
        let (_lock, mut state) = (State::lock(&self.store)?, State::read(&self.store)?);
        let git = State::repository(&self.store, options.may_ask)?;
        let mut report = SyncReport {
            remote: shown(&state.remote),
            applied: !options.dry_run,
            ..SyncReport::default()
        };
        if !options.dry_run {
            self.claim_schedules(&self.catalog()?)?;
        }
        let (mut backup, mut refused) = (None, None);
        for _ in 0..ATTEMPTS {
            watcher("sync-fetching", Progress { done: 0, total: 0 });
            let head = match (git.fetch(&state.remote, &state.branch), &refused) {
                (head, None) => head?,
                (Ok(head), Some((was, _))) if head != *was => head,
                // No other machine got in between, so another try would fail too.
                _ => break,
            };
            // What a new or rewritten history lacks was not removed by anyone.
            if !head
                .as_ref()
                .zip(state.commit.as_ref())
                .is_some_and(|(new, old)| git.descends_from(new, old))
            {
                state.base.clear();
            }
            let mut round = Round::new(self, &git, &state, head.as_deref(), &mut report)?;
            round.compare(watcher)?;
            let Round { work, mut outgoing, agreed, .. } = round;
            let gone = outgoing.values().filter(|bytes| bytes.is_none()).count();
            let known = state.base.keys().filter(|path| path.ends_with(".md")).count();
            if options.dry_run {
                return Ok((report, None));
            } else if gone > MANY_REMOVED && gone * 2 > known && !options.remove_many {
                return Err(error!(SyncRemovesMany, count = gone));
            }
            let done = self.carry(work, Cause::Sync, watcher)?;
            let waits =
                |path: &str| path.strip_suffix(".md").is_some_and(|it| done.overtaken.contains(it));
            outgoing.retain(|path, _| !waits(path));
            for (path, blob) in agreed.into_iter().filter(|(path, _)| !waits(path)) {
                state.agree(path, blob);
            }
            report.postpone(&done.overtaken);
            backup = done.backup.or(backup);
            report.backup = backup.as_ref().map(|dir| scrub(dir.display()));
            state.commit = head.clone();
            state.save(&self.store)?;
            if outgoing.is_empty() {
                return Ok((report, backup));
            }
            watcher("sync-pushing", Progress { done: 0, total: 0 });
            let outgoing = Vec::from_iter(outgoing);
            let message = format!("Sync {} files", outgoing.len());
            let commit = git.commit(head.as_deref(), &outgoing, &message)?;
            match git.push(&state.remote, &state.branch, &commit) {
                Err(failure) => refused = Some((head, failure)),
                Ok(()) => {
                    for (path, bytes) in outgoing {
                        state.agree(path, bytes.as_deref().map(blob_id));
                    }
                    state.commit = Some(commit);
                    return state.save(&self.store).map(|()| (report, backup));
                }
            }
        }
        // What came in has been written, and the user must still hear of it.
        report.sent.clear();
        report.push_error = refused.map(|(_, failure)| failure.message());
        Ok((report, backup))
    }
}
