//! DSH on disk: its sessions, its patch files, and the bridge that we install into it.
//!
//! We write to the home patch file and to our own folder. Everything else is only read.

pub mod headless;
mod install;
pub mod log;
mod machine;
mod patch;
mod plugin;
mod row;
pub mod sessions;
pub mod socket;
mod status;
mod titles;

use crate::store::children;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

pub use install::Pins;
pub use sessions::Session;
pub use socket::Bridge;
pub use status::{Failure, Problem, Reason, Status};

/// The name of a patch file, in the home and in each profile.
const PATCH_FILE: &str = "cordis.patch.yml";

/// DSH's home directory, which need not exist.
#[derive(Clone, Debug)]
pub struct Home {
    root: PathBuf,
}

impl Home {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The patch file that applies to every profile, and overrides theirs.
    pub fn patch_file(&self) -> PathBuf {
        self.root.join(PATCH_FILE)
    }

    /// The folder with the installed bridge and its failure record.
    pub fn bridge_dir(&self) -> PathBuf {
        self.root.join(install::BRIDGE_ID)
    }
}

/// A JSON file that another program owns. One that is missing or half-written tells us nothing.
fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}
