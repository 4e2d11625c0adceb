//! Puts the bridge into DSH and takes it out again.
//!
//! DSH 0.1 does not start while a row names a missing file, so the file comes before the row
//! and goes after it.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use xxhash_rust::xxh3::xxh3_64;
use yaml_serde::Value;

use super::patch::Patch;
use super::{Home, plugin, row};
use crate::error;
use crate::error::{At, Result};
use crate::store::atomic;

/// Not plain `dsh-notes`: other plugins go by that name, and two entries with one id stop DSH.
pub const BRIDGE_ID: &str = "dsh-notes-bridge";

pub const SOURCE: &str = include_str!("../../assets/bridge.mjs");

/// How long a running DSH gets to unload the bridge before the plugin returns. Given both changes
/// at once, DSH 0.1 starts the plugin first, finds its tool names taken, and undoes them both.
const UNLOAD_TIME: Duration = Duration::from_secs(2);

/// What the bridge runs. DSH has its own `PATH` and directory, so both are absolute.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pins {
    pub binary: PathBuf,
    pub store: PathBuf,
}

impl Home {
    /// Installs or updates the bridge. What is already right is not written again, and a patch
    /// file that we cannot edit is refused before anything is.
    pub fn install(&self, pins: &Pins, switch_plugin_off: bool) -> Result<()> {
        let mut patch = Patch::read(&self.patch_file())?;
        let row = self.bridge_row(pins)?;
        match bridge_index(&patch)? {
            Some(index) => patch.replace(index, &row)?,
            None => patch.push(&row)?,
        }
        if switch_plugin_off {
            self.switch_plugin_off(&mut patch)?;
        }

        let fresh = !self.bridge_dir().exists();
        let written = self.write_bridge().and_then(|()| patch.save());
        if written.is_err() && fresh {
            // The error that matters is the first one.
            let _ = self.remove_bridge();
        }
        written?;
        // Installing is the advice for most failures, so it must not be answered with that advice.
        remove(&self.failure_file())
    }

    /// Removes the bridge, and any row with which we switched the plugin off.
    pub fn uninstall(&self) -> Result<()> {
        let mut patch = Patch::read(&self.patch_file())?;
        let installed = bridge_index(&patch)?.is_some();
        patch.remove_all(|row| bridge_entry(row).is_some())?;
        patch.save()?;
        self.remove_bridge()?;

        if installed && patch.rows().iter().any(plugin::is_our_switch) {
            thread::sleep(UNLOAD_TIME);
        }
        let mut patch = Patch::read(&self.patch_file())?;
        patch.remove_all(plugin::is_our_switch)?;
        patch.save()
    }

    pub(super) fn bridge_file(&self) -> PathBuf {
        self.bridge_dir().join("bridge.mjs")
    }

    /// Written by the bridge, under the same name.
    pub(super) fn failure_file(&self) -> PathBuf {
        self.bridge_dir().join("failure.json")
    }

    fn bridge_row(&self, pins: &Pins) -> Result<String> {
        let name = row::quote(&module_url(&absolute(&self.bridge_file())?));
        let pin = |path: &Path| absolute(path).map(|path| row::quote(&path));
        let (bin, dir, home) = (pin(&pins.binary)?, pin(&pins.store)?, pin(&self.root)?);
        let config = format!("{{ bin: {bin}, dir: {dir}, home: {home} }}");
        Ok(format!("{{ insert: [{{ id: {BRIDGE_ID}, name: {name}, config: {config} }}] }}"))
    }

    fn write_bridge(&self) -> Result<()> {
        let file = self.bridge_file();
        if fs::read(&file).is_ok_and(|bytes| bytes == SOURCE.as_bytes()) {
            return Ok(());
        }
        atomic::create_dir(&self.bridge_dir())?;
        atomic::write(&file, SOURCE.as_bytes())
    }

    fn remove_bridge(&self) -> Result<()> {
        remove(&self.bridge_file())?;
        remove(&self.failure_file())?;
        fs::remove_dir_all(self.run_dir()).at_optional(&self.run_dir())?;
        // The folder stays if someone keeps other files in it.
        let _ = fs::remove_dir(self.bridge_dir());
        Ok(())
    }
}

/// The bridge's entry, if this row adds it.
pub fn bridge_entry(row: &Value) -> Option<&Value> {
    row::inserted(row).into_iter().find(|entry| entry["id"] == BRIDGE_ID)
}

/// Which row is ours. We edit whole rows, so one that also adds other plugins is refused.
fn bridge_index(patch: &Patch) -> Result<Option<usize>> {
    let ours = |row: &Value| bridge_entry(row).is_some();
    if patch.rows().iter().any(|row| ours(row) && row::inserted(row).len() > 1) {
        return Err(patch.refusal());
    }
    Ok(patch.rows().iter().position(ours))
}

/// DSH imports a row's name as a URL, in which a bare `#`, `?` or `%` would not be part of the
/// path. Node caches modules by URL, so the query makes a running DSH load a new version.
fn module_url(path: &str) -> String {
    let escape = |byte: u8| match byte {
        b'/' | b'.' | b'-' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => {
            char::from(byte).into()
        }
        _ => format!("%{byte:02X}"),
    };
    let path: String = path.bytes().map(escape).collect();
    format!("file://{path}?v={:08x}", xxh3_64(SOURCE.as_bytes()) >> 32)
}

fn absolute(path: &Path) -> Result<String> {
    // Collecting the components drops a trailing slash, which would count as a change.
    let whole: PathBuf = std::path::absolute(path).at(path)?.components().collect();
    whole.into_os_string().into_string().map_err(|_| error!(PathNotText, path = path.display()))
}

fn remove(path: &Path) -> Result<()> {
    fs::remove_file(path).at_optional(path).map(drop)
}
