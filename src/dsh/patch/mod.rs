//! Adds and removes rows of a patch file, leaving every other byte alone.
//!
//! No YAML library writes a file back as it was, so edits are made to the text. [`layout`] only
//! guesses where things are: an edit counts once the parser reads back exactly the expected rows.

mod layout;

use std::fs;
use std::path::{Path, PathBuf};

use yaml_serde::Value;

use crate::error;
use crate::error::{At, Error, Result};
use crate::store::atomic;

pub struct Patch {
    path: PathBuf,
    on_disk: String,
    text: String,
    rows: Vec<Value>,
}

impl Patch {
    /// A missing file has no rows.
    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).at_optional(path)?.unwrap_or_default();
        let rows = match parse(&text).map_err(|cause| Error::damaged(path, cause))? {
            Value::Null => Vec::new(),
            Value::Sequence(rows) => rows,
            _ => return Err(error!(PatchNotList, path = path.display())),
        };
        Ok(Self { path: path.to_owned(), on_disk: text.clone(), text, rows })
    }

    pub fn rows(&self) -> &[Value] {
        &self.rows
    }

    /// Adds `row`, a flow mapping on one line, after all the others.
    pub fn push(&mut self, row: &str) -> Result<()> {
        let mut rows = self.rows.clone();
        rows.push(parse(row).map_err(|_| self.refusal())?);
        self.accept(layout::push(&self.text, row), rows)
    }

    /// A row that already says the same keeps its spelling.
    pub fn replace(&mut self, index: usize, row: &str) -> Result<()> {
        let mut rows = self.rows.clone();
        rows[index] = parse(row).map_err(|_| self.refusal())?;
        if rows == self.rows {
            return Ok(());
        }
        self.accept(layout::replace(&self.text, index, row), rows)
    }

    pub fn remove_all(&mut self, unwanted: impl Fn(&Value) -> bool) -> Result<()> {
        while let Some(index) = self.rows.iter().rposition(&unwanted) {
            let mut rows = self.rows.clone();
            rows.remove(index);
            self.accept(layout::remove(&self.text, index), rows)?;
        }
        Ok(())
    }

    /// Writes the file, unless the edits came to nothing.
    pub fn save(&self) -> Result<()> {
        if self.text == self.on_disk {
            return Ok(());
        }
        if self.path.is_symlink() {
            // A link that leads nowhere would be replaced by the new file.
            fs::metadata(&self.path).at(&self.path)?;
        }
        atomic::write(&self.path, self.text.as_bytes())
    }

    /// The error for an edit that would disturb something else.
    pub fn refusal(&self) -> Error {
        error!(PatchLayout, path = self.path.display())
    }

    fn accept(&mut self, text: Option<String>, rows: Vec<Value>) -> Result<()> {
        let reads_back =
            |text: &String| parse(text).is_ok_and(|read| read.as_sequence() == Some(&rows));
        self.text = text.filter(reads_back).ok_or_else(|| self.refusal())?;
        self.rows = rows;
        Ok(())
    }
}

/// DSH's parser supplies a missing final newline, which shows in a `|` string at the very end.
fn parse(text: &str) -> Result<Value, yaml_serde::Error> {
    let text = text.trim_start_matches(layout::BOM);
    yaml_serde::from_str(&format!("{}\n", text.strip_suffix('\n').unwrap_or(text)))
}
