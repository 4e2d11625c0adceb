//! What tells this DSH home from every other, so that a synced schedule fires in one place.

use std::fs;
use std::path::PathBuf;

use super::Home;
use crate::error::{At, Result};
use crate::store::atomic;

impl Home {
    /// Not in the store, which may be synced. It outlasts `uninstall`, as schedules do.
    fn machine_file(&self) -> PathBuf {
        self.bridge_dir().join("machine")
    }

    /// `None` until something has been dispatched or scheduled here.
    pub fn machine(&self) -> Option<String> {
        fs::read_to_string(self.machine_file()).ok()
    }

    pub fn ensure_machine(&self) -> Result<String> {
        if let Some(id) = self.machine() {
            return Ok(id);
        }
        let path = self.machine_file();
        atomic::create_dir(&self.bridge_dir())?;
        atomic::create(&path, format!("{:032x}", fastrand::u128(..)).as_bytes())?;
        fs::read_to_string(&path).at(&path)
    }
}
