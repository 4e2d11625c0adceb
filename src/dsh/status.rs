//! Whether the bridge is installed, and what stands between it and the agent.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::install::{SOURCE, bridge_entry};
use super::patch::Patch;
use super::{Home, Pins, plugin, read_json, row};
use crate::error::Result;

#[derive(Debug, Default)]
pub struct Status {
    /// What the installed bridge runs; `None` if it is not installed.
    pub pins: Option<Pins>,
    pub plugin_switched_off: bool,
    pub problems: Vec<Problem>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Problem {
    BridgeMissing,
    BridgeOutdated,
    BridgeDisabled,
    BinaryMissing,
    OtherStore(PathBuf),
    Failed(Failure),
}

/// The bridge's record of its last call, if that call failed.
#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Failure {
    /// Milliseconds since 1970.
    pub at: i64,
    pub reason: Reason,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// The binary could not be started.
    Missing,
    Slow,
    /// The binary answered with an error.
    Refused,
    /// DSH did not accept one of our tools.
    Clash,
    #[serde(other)]
    Garbled,
}

impl Home {
    /// Looks at files only; `store` is the one that the user is working in.
    pub fn status(&self, store: &Path) -> Result<Status> {
        let patch = Patch::read(&self.patch_file())?;
        let plugin_switched_off = patch.rows().iter().any(plugin::is_our_switch);
        let Some(entry) = patch.rows().iter().find_map(bridge_entry) else {
            return Ok(Status { plugin_switched_off, ..Status::default() });
        };
        let pinned = |key| PathBuf::from(entry["config"][key].as_str().unwrap_or_default());
        let pins = Pins { binary: pinned("bin"), store: pinned("dir") };

        let bridge = match fs::read(self.bridge_file()) {
            // The row of a home that was moved or copied still names the file in the old one.
            Ok(bytes) if bytes == SOURCE.as_bytes() && same_place(&pinned("home"), &self.root) => {
                None
            }
            Ok(_) => Some(Problem::BridgeOutdated),
            Err(_) => Some(Problem::BridgeMissing),
        };
        let problems = [
            bridge,
            (!row::enabled(entry, patch.rows())).then_some(Problem::BridgeDisabled),
            (!pins.binary.is_file()).then_some(Problem::BinaryMissing),
            (!same_place(&pins.store, store)).then(|| Problem::OtherStore(pins.store.clone())),
            read_json(&self.failure_file()).map(Problem::Failed),
        ];
        let problems = problems.into_iter().flatten().collect();
        Ok(Status { pins: Some(pins), plugin_switched_off, problems })
    }
}

/// A store does not exist until its first write, so there may be nothing to resolve.
fn same_place(a: &Path, b: &Path) -> bool {
    let resolve = |path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
    resolve(a) == resolve(b)
}
