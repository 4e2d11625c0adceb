//! Optional outside programs. None is looked for until it is needed.

pub mod editor;
pub mod native;
mod run;
pub mod slidev;

use std::path::PathBuf;

use crate::error::Error;
use crate::{error, t};

/// Says whether the user has asked to stop.
pub type Cancelled<'a> = &'a dyn Fn() -> bool;

/// Something that has to be installed. `install-<name>` says how.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Missing(pub &'static str);

impl Missing {
    pub fn advice(self) -> crate::secret::Masked {
        t!(&format!("install-{}", self.0))
    }

    pub fn error(self, what: &str) -> Error {
        error!(Unavailable, what = what, advice = self.advice())
    }
}

/// The first of these programs on PATH. A relative folder there would mean the scratch directory.
fn find(names: &[&str], missing: &'static str) -> Result<PathBuf, Missing> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders: Vec<_> = std::env::split_paths(&path).filter(|dir| dir.is_absolute()).collect();
    let mut files = names.iter().flat_map(|name| folders.iter().map(move |dir| dir.join(name)));
    let runs = |file: &PathBuf| file.metadata().is_ok_and(|it| crate::os::is_program(&it));
    files.find(runs).ok_or(Missing(missing))
}
