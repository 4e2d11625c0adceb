//! Which session a project follows: the one that the user has picked, or else its latest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use super::SessionRow;
use super::known::by_folder;
use crate::dsh::sessions::{Known, Session};
use crate::error::Result;
use crate::ops::Notebook;
use crate::outbound;
use crate::store::json;
use crate::store::project::{self, Members};
use crate::store::watch::Bell;

/// A working agent writes to its log many times a second.
const PAUSE: Duration = Duration::from_millis(400);
/// A DSH that is killed writes nothing, so one that is silent for this long is asked again.
const STILL_RUNNING: Duration = Duration::from_secs(5);
/// The system limits how many folders can be watched. Older sessions wait for [`Following::recheck`].
const MOST_WATCHED: usize = 200;

outbound! {
    #[derive(PartialEq)]
    pub struct Followed {
        pub session: SessionRow,
        /// The user has picked it, so a later session does not take its place.
        pub picked: bool,
    }
}

/// Keeps a project's followed session up to date.
pub struct Following(Sender<Vec<PathBuf>>);

impl Following {
    /// Calls `report` from a thread of its own whenever the answer changes, until it returns false.
    pub fn start(
        notes: Arc<Notebook>,
        dir: &Path,
        report: impl Fn(Result<Option<Followed>>) -> bool + Send + 'static,
    ) -> Self {
        let ((ring, changes), project) = (channel(), project::root_of(dir));
        let following = Self(ring.clone());
        std::thread::spawn(move || {
            let ended = notes.keep_following(&project, ring, &changes, &report);
            ended.map_err(|failure| report(Err(failure)))
        });
        following
    }

    /// Looks at every session, and at the user's pick, again.
    pub fn recheck(&self) {
        let _ = self.0.send(Vec::new());
    }
}

impl Notebook {
    /// The session that is followed in the project that `dir` is in.
    pub fn followed(&self, dir: &Path) -> Result<Option<Followed>> {
        let project = project::root_of(dir);
        let sessions = self.stored_sessions()?;
        Ok(self.choose(sessions.iter(), &project, &Members::of(&project)).0)
    }

    /// The session to follow, and all that could come to be, the likeliest first.
    fn choose<'a>(
        &self,
        sessions: impl Iterator<Item = &'a Session>,
        project: &Path,
        members: &Members,
    ) -> (Option<Followed>, Vec<&'a Session>) {
        let (pick, archived) = (self.pick(project), self.dsh.archived_sessions());
        let picked = |session: &Session| Some(&session.id) == pick.as_ref();
        let mut near: Vec<&Session> = sessions.filter(|it| !archived.contains(&it.id)).collect();
        near.retain(|it| picked(it) || members.include(&it.cwd));
        near.sort_by_key(|it| (!picked(it), -it.updated_ms, &it.id));
        let followed = near.first().map(|it| Followed {
            picked: picked(it),
            session: SessionRow::of(it, &self.loaded_sessions()),
        });
        (followed, near)
    }

    pub fn followed_session(&self, dir: &Path) -> Result<Option<SessionRow>> {
        Ok(self.followed(dir)?.map(|followed| followed.session))
    }

    /// Picks the session with this full id for a project; `None` goes back to the latest.
    pub fn follow(&self, dir: &Path, session: Option<&str>) -> Result<()> {
        self.require_user()?;
        let (file, project) =
            (self.picks_file(), project::root_of(dir).to_string_lossy().into_owned());
        let mut picks: BTreeMap<String, String> = json::read(&file).unwrap_or_default();
        match session {
            Some(session) => picks.insert(project, session.to_owned()),
            None => picks.remove(&project),
        };
        json::write_disposable(&file, &picks)
    }

    fn picks_file(&self) -> PathBuf {
        self.places.data.join("followed.json")
    }

    fn pick(&self, project: &Path) -> Option<String> {
        let mut picks: BTreeMap<String, String> = json::read(&self.picks_file()).ok()?;
        picks.remove(&*project.to_string_lossy())
    }

    fn keep_following(
        &self,
        project: &Path,
        ring: Sender<Vec<PathBuf>>,
        changes: &Receiver<Vec<PathBuf>>,
        report: &dyn Fn(Result<Option<Followed>>) -> bool,
    ) -> Result<()> {
        let (root, members) = (self.dsh.sessions_dir(), Members::of(project));
        let files = [self.dsh.workspaces_file(), self.picks_file()];
        let (inside, named) = (root.clone(), files.clone());
        // While a folder is awaited in its ancestor, much else happens there.
        let matters = move |path: &PathBuf| {
            path.starts_with(&inside)
                || named.iter().chain([&inside]).any(|it| it.starts_with(path))
        };
        let mut bell = Bell::new(move |paths| {
            if paths.is_empty() || paths.iter().any(&matters) {
                let _ = ring.send(paths);
            }
        })?;
        let (mut known, mut last) = (Known::default(), None);
        // The session folders to read again; `None` is all of them.
        let mut stale: Option<BTreeSet<PathBuf>> = None;
        loop {
            for dir in files.iter().filter_map(|file| file.parent()).chain([&*root]) {
                bell.add(dir)?;
            }
            let dirs = if let Some(dirs) = stale.take().map(Vec::from_iter) {
                let fresh = by_folder(self.dsh.sessions_in(&dirs, &known));
                dirs.iter().for_each(|dir| _ = known.remove(dir));
                known.extend(fresh);
                dirs
            } else {
                for dir in self.dsh.workspace_dirs()? {
                    bell.add(&dir)?;
                }
                let dirs = self.dsh.session_dirs()?;
                known = self.survey_sessions(&dirs);
                dirs
            };

            let (followed, near) = self.choose(known.values(), project, &members);
            // A new session's folder comes before its log. Whatever was written before a watch
            // began is read once more.
            let unread = dirs.iter().filter(|dir| !known.contains_key(*dir) && is_fresh(dir));
            let mut again = BTreeSet::new();
            for dir in near.iter().take(MOST_WATCHED).map(|it| &it.dir).chain(unread) {
                again.extend(bell.add(dir)?.then(|| dir.clone()));
            }
            let running = followed.as_ref().is_some_and(|followed| followed.session.running);
            if last.replace(followed.clone()).as_ref() != Some(&followed) && !report(Ok(followed)) {
                return Ok(());
            }

            let first = match (again.is_empty(), running) {
                (false, _) => None,
                (true, true) => changes.recv_timeout(STILL_RUNNING).ok(),
                (true, false) => changes.recv().ok(),
            };
            if first.as_ref().is_some_and(|paths| !paths.is_empty()) {
                std::thread::sleep(PAUSE);
            }
            let rung: Vec<_> = first.into_iter().chain(changes.try_iter()).collect();
            rung.iter().flatten().for_each(|path| bell.forget(path));
            stale = touched(&root, &rung).map(|dirs| &dirs | &again);
        }
    }
}

/// The session folders that these changes are in; `None` if they may concern any.
fn touched(root: &Path, changes: &[Vec<PathBuf>]) -> Option<BTreeSet<PathBuf>> {
    let mut dirs = BTreeSet::new();
    for path in changes.iter().flatten() {
        match path.strip_prefix(root).map(|rest| rest.components().count()) {
            Ok(depth @ 2..) => dirs.extend(path.ancestors().nth(depth - 2).map(Path::to_owned)),
            Err(_) if !root.starts_with(path) => {}
            _ => return None,
        }
    }
    changes.iter().all(|paths| !paths.is_empty()).then_some(dirs)
}

/// Whether a folder has changed so lately that a log may be about to appear in it.
fn is_fresh(dir: &Path) -> bool {
    let changed = dir.metadata().and_then(|about| about.modified());
    changed.is_ok_and(|at| at.elapsed().unwrap_or_default() < Duration::from_secs(60))
}
