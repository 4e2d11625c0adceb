//! Import, export and sync, through the real binary, real files and real git.

#[path = "../common/mod.rs"]
mod common;

mod app;
mod export;
mod import;
mod plugins;
mod round_trip;
mod sync;
mod vault;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use common::{Sandbox, snapshot};
use serde_json::Value;

const SECRET_NOTE: &str = "n-mvyqd8g0secr";

/// Writes a file under a directory, and returns the directory as an argument.
fn put(dir: &Path, file: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = dir.join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
    dir.to_str().unwrap().to_owned()
}

fn png(shade: u8) -> Vec<u8> {
    let pixels = image::GrayImage::from_pixel(2, 2, image::Luma([shade]));
    dsh_notes::ops::png(&pixels.into()).unwrap()
}

/// The notes, folders and attachments of a store, without what stays on its machine.
fn contents(store: &Path) -> BTreeMap<PathBuf, String> {
    let travels = |path: &Path| {
        let name = path.to_str().unwrap();
        name == "folders.json"
            || name.starts_with("assets/")
            || name.ends_with(".md") && !name.starts_with('.')
    };
    let files =
        snapshot(store).into_iter().filter(|(path, (bytes, _))| travels(path) && !bytes.is_empty());
    files.map(|(path, (bytes, _))| (path, String::from_utf8_lossy(&bytes).into_owned())).collect()
}

/// Everything under a directory, names included, as one text.
fn all_text(dir: &Path) -> String {
    let file = |(path, (bytes, _)): (PathBuf, (Vec<u8>, _))| {
        format!("{}\n{}\n", path.display(), String::from_utf8_lossy(&bytes))
    };
    snapshot(dir).into_iter().map(file).collect()
}

/// One field of each row of a report.
fn column(rows: &Value, field: &str) -> Vec<String> {
    let rows = rows.as_array().unwrap().iter();
    let mut values: Vec<_> =
        rows.map(|row| row[field].as_str().unwrap_or_default().to_owned()).collect();
    values.sort();
    values
}

/// New, same, different and skipped.
fn counts(report: &Value) -> [usize; 4] {
    ["new", "same", "different", "skipped"].map(|class| report[class].as_array().unwrap().len())
}

impl Sandbox {
    fn import(&self, args: &[&str]) -> Value {
        self.json(&[&["import", "--yes"], args].concat())
    }

    /// Exports to a new place in the home directory, and returns that.
    fn export(&self, name: &str, args: &[&str]) -> String {
        self.ok(&[&["export", self.home.join(name).to_str().unwrap()], args].concat())
    }

    fn shown(&self, note: &str) -> Value {
        self.json(&["show", note])["note"].take()
    }

    fn field(&self, note: &str, field: &str) -> String {
        self.shown(note)[field].as_str().unwrap().to_owned()
    }

    /// Changes a note's file as an editor would.
    fn rewrite(&self, id: &str, old: &str, new: &str) {
        let text = self.note(id);
        assert!(text.contains(old), "{text}");
        self.write(&format!("{id}.md"), text.replacen(old, new, 1));
    }
}
