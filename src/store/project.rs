//! A project is a directory and everything under it. Its git worktrees count too.

use std::fs;
use std::path::{Component, Path, PathBuf};

use parking_lot::Mutex;

/// The git root at or above `dir`, or else `dir`.
pub fn root_of(dir: &Path) -> PathBuf {
    let dir = canonical(dir);
    git_root(&dir).unwrap_or(&dir).to_owned()
}

fn git_root(dir: &Path) -> Option<&Path> {
    dir.ancestors().find(|dir| dir.join(".git").exists())
}

/// Resolves symlinks as far as the path exists, so that a removed directory still has a place.
pub fn canonical(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = path
        .ancestors()
        .find_map(|start| Some((fs::canonicalize(start).ok()?, path.strip_prefix(start).ok()?)));
    let Some((mut real, rest)) = real else { return path };
    for part in rest.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
    }
    real
}

/// A directory, as it is compared with projects.
pub struct Place {
    real: PathBuf,
    /// The same place in the main checkout, if this one is in a linked worktree.
    main: PathBuf,
}

impl Place {
    pub fn of(dir: &Path) -> Self {
        let real = canonical(dir);
        Self { main: in_main_checkout(&real).unwrap_or_else(|| real.clone()), real }
    }

    /// The directory that all worktrees of a repository share for this place.
    pub fn in_main_checkout(&self) -> PathBuf {
        self.main.components().collect()
    }

    /// A project that is not an absolute path holds nothing.
    pub fn is_in(&self, project: &Path) -> bool {
        project.is_absolute() && {
            let project = Self::of(project);
            self.real.starts_with(&project.real) || self.main.starts_with(&project.main)
        }
    }
}

/// Tells which directories are in one project. Placing one asks the file system, so answers are kept.
pub struct Members {
    project: PathBuf,
    known: Mutex<foldhash::HashMap<String, bool>>,
}

/// Each thread takes its own, and so never waits for another.
impl Clone for Members {
    fn clone(&self) -> Self {
        Self::of(&self.project)
    }
}

impl Members {
    pub fn of(project: &Path) -> Self {
        Self { project: project.to_owned(), known: Mutex::default() }
    }

    pub fn include(&self, dir: &str) -> bool {
        let mut known = self.known.lock();
        known.get(dir).copied().unwrap_or_else(|| {
            let path = Path::new(dir);
            let inside = path.is_absolute() && Place::of(path).is_in(&self.project);
            known.insert(dir.to_owned(), inside);
            inside
        })
    }
}

fn in_main_checkout(dir: &Path) -> Option<PathBuf> {
    let root = git_root(dir)?;
    let link = fs::read_to_string(root.join(".git")).ok()?;
    let git_dir = root.join(link.strip_prefix("gitdir:")?.trim());
    let common =
        canonical(&git_dir.join(fs::read_to_string(git_dir.join("commondir")).ok()?.trim()));
    // A bare repository has no checkout, and stands in for one.
    let main = if common.ends_with(".git") { common.parent()? } else { &common };
    Some(main.join(dir.strip_prefix(root).ok()?))
}
