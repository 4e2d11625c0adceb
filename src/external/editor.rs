//! Hands text to the user's own editor.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempPath;

use crate::error;
use crate::error::{At, Result};
use crate::secret::Raw;

/// A private copy of a note's body, removed when dropped.
pub struct EditedCopy(TempPath);

impl EditedCopy {
    pub fn new(text: Raw<&str>) -> Result<Self> {
        let file = tempfile::Builder::new().prefix("dsh-note-").suffix(".md").tempfile();
        let path = file.at(&std::env::temp_dir())?.into_temp_path();
        std::fs::write(&path, text.expose()).at(&path)?;
        Ok(Self(path))
    }

    /// Runs `$VISUAL` or `$EDITOR` on the copy.
    pub fn edit(&self) -> Result<()> {
        let chosen = ["VISUAL", "EDITOR"]
            .iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.trim().is_empty()));
        let editor = chosen.unwrap_or_else(|| "vi".to_owned());
        let failed = |cause: &dyn std::fmt::Display| error!(Editor, editor = editor, cause = cause);
        let words = shell_words::split(&editor).map_err(|cause| failed(&cause))?;
        let (program, args) = words.split_first().ok_or_else(|| failed(&""))?;
        let status = Command::new(program)
            .args(args)
            .arg(&self.0)
            .status()
            .map_err(|cause| failed(&cause))?;
        if status.success() { Ok(()) } else { Err(failed(&status)) }
    }

    pub fn read(&self) -> Result<Raw> {
        crate::store::read_text(File::open(&self.0).at(&self.0)?, &self.0)
    }

    /// Leaves the copy on disk, for text that could not be saved.
    pub fn keep(mut self) -> PathBuf {
        self.0.disable_cleanup(true);
        Path::to_owned(&self.0)
    }
}
