//! Hears about changes to the store without polling it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::{note_name, project};
use crate::error;
use crate::error::Result;

/// Events this close together are one change: an editor's save is several.
const QUIET: Duration = Duration::from_millis(5);
const LONGEST_BATCH: Duration = Duration::from_millis(100);

/// What has changed since the last call.
#[derive(Default)]
pub struct Changes {
    pub notes: BTreeSet<String>,
    /// The store itself came or went, or events were lost: every file needs a check.
    pub everything: bool,
    /// Something other than a note, such as `folders.json` or the bridge's state.
    pub surroundings: bool,
}

/// The paths that have changed; none if any may have.
type Heard = Vec<PathBuf>;

/// Asks a [`Watch`] to report that everything may have changed.
#[derive(Clone)]
pub struct Nudge(Sender<Heard>);

impl Nudge {
    pub fn send(&self) {
        let _ = self.0.send(Heard::new());
    }
}

/// Passes on the paths that change in a set of directories, for as long as it lives.
pub struct Bell {
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
}

impl Bell {
    /// `ring` gets no path if events were lost.
    pub fn new(ring: impl Fn(Vec<PathBuf>) + Send + 'static) -> Result<Self> {
        let handler = move |event: notify::Result<notify::Event>| {
            let known = event.ok().filter(|event| !event.need_rescan());
            ring(known.map(|event| event.paths).unwrap_or_default())
        };
        // By default every open is an event, our own reads included.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let watcher = RecommendedWatcher::new(handler, config);
        Ok(Self {
            watcher: watcher.map_err(|cause| error!(Watch, cause = cause))?,
            watched: BTreeSet::new(),
        })
    }

    /// Adds a directory, or while it does not exist its nearest ancestor. True if that is new.
    pub fn add(&mut self, dir: &Path) -> Result<bool> {
        let Some(dir) = dir.ancestors().find(|dir| self.watched.contains(*dir) || dir.is_dir())
        else {
            return Ok(false);
        };
        if self.watched.contains(dir) {
            return Ok(false);
        }
        match self.watcher.watch(dir, RecursiveMode::NonRecursive) {
            Ok(()) => Ok(self.watched.insert(dir.to_owned())),
            Err(_) if !dir.is_dir() => Ok(false),
            Err(cause) => Err(error!(Watch, cause = cause)),
        }
    }

    /// A directory that was replaced needs adding again.
    pub fn forget(&mut self, dir: &Path) {
        self.watched.remove(dir);
    }
}

pub struct Watch {
    root: PathBuf,
    others: Vec<PathBuf>,
    /// The files that symlinked notes lead to.
    targets: Vec<PathBuf>,
    bell: Option<Bell>,
    channel: (Sender<Heard>, Receiver<Heard>),
}

impl Watch {
    /// `others` are further directories whose changes count as `surroundings`.
    pub fn new(root: &Path, others: &[PathBuf]) -> Self {
        let others = others.iter().map(|dir| project::canonical(dir)).collect();
        Self {
            root: project::canonical(root),
            others,
            targets: Vec::new(),
            bell: None,
            channel: channel(),
        }
    }

    pub fn nudge(&self) -> Nudge {
        Nudge(self.channel.0.clone())
    }

    /// Starts watching, or catches up with directories that have come or gone. One that does not
    /// exist yet is awaited in its nearest ancestor.
    pub fn arm(&mut self, targets: Vec<PathBuf>) -> Result<()> {
        let bell = match &mut self.bell {
            Some(bell) => bell,
            none => {
                let sender = self.channel.0.clone();
                none.insert(Bell::new(move |paths| drop(sender.send(paths)))?)
            }
        };
        self.targets = targets;
        let mut dirs = [&self.root].into_iter().chain(&self.others).chain(&self.targets);
        dirs.try_for_each(|dir| bell.add(dir).map(drop))
    }

    /// Blocks until something changes.
    pub fn wait(&mut self) -> Changes {
        let mut changes = Changes::default();
        while changes.notes.is_empty() && !changes.everything && !changes.surroundings {
            let mut heard = self.channel.1.recv().ok();
            let started = Instant::now();
            while let Some(event) = heard {
                self.sort(event, &mut changes);
                heard = (started.elapsed() < LONGEST_BATCH)
                    .then(|| self.channel.1.recv_timeout(QUIET).ok())
                    .flatten();
            }
        }
        changes
    }

    fn sort(&mut self, paths: Heard, changes: &mut Changes) {
        if paths.is_empty() {
            // After a new mount over a directory, its old watch hears nothing.
            (self.bell, changes.everything) = (None, true);
        }
        for path in &paths {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            let among = |dirs: &[PathBuf]| dirs.iter().any(|dir| dir.starts_with(path));
            if self.root.starts_with(path) || among(&self.targets) || among(&self.others) {
                self.bell.iter_mut().for_each(|bell| bell.forget(path));
                changes.everything = true;
            } else if path.parent() == Some(&self.root) {
                changes.notes.extend(note_name(&file).map(str::to_owned));
                changes.surroundings |= file.ends_with(".json");
            } else {
                changes.surroundings |= self.others.iter().any(|dir| path.parent() == Some(dir));
            }
        }
    }
}
