//! Replaces files so that a reader, or a crash, sees the old bytes or the new ones.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use walkdir::WalkDir;

use crate::error::{At, Error, Result};
use crate::os;

const TEMP_START: &str = ".dsh-notes-";
const TEMP_END: &str = ".tmp";

/// Creates a directory and its parents, private to the user.
pub fn create_dir(dir: &Path) -> Result<()> {
    os::private_dir_builder().recursive(true).create(dir).at(dir)
}

/// Writes a file durably. An existing file keeps its permissions and the symlinks that lead to
/// it; a new one is private to the user.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let (temp, target) = stage(path, bytes)?;
    temp.as_file().sync_all().at(path)?;
    temp.persist(&target).map_err(io::Error::from).at(path)?;
    sync_parent(&target);
    Ok(())
}

/// Like [`write`], for a file that is not worth waiting on the disk for.
pub fn write_disposable(path: &Path, bytes: &[u8]) -> Result<()> {
    let (temp, target) = stage(path, bytes)?;
    temp.persist(target).map(drop).map_err(io::Error::from).at(path)
}

/// Writes a new file durably, or returns false if the name is taken.
pub fn create(path: &Path, bytes: &[u8]) -> Result<bool> {
    let (temp, target) = stage(path, bytes)?;
    temp.as_file().sync_all().at(path)?;
    match temp.persist_noclobber(&target) {
        Err(failed) if failed.error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
        other => other.map_err(io::Error::from).at(path)?,
    };
    sync_parent(&target);
    Ok(true)
}

/// Like [`write`], but hands back the file that was displaced, once its writers have finished.
/// Editors and `>>` take no lock, so this is the only way to see what they wrote at the last moment.
/// The caller holds the store's lock, so one temporary name serves, and a file that a killed
/// process left under it goes with the next save.
pub fn swap(path: &Path, bytes: &[u8]) -> Result<Option<File>> {
    let (temp, target) = stage_as(path, bytes, Some(".dsh-notes-swap"))?;
    temp.as_file().sync_all().at(path)?;
    let temp = temp.into_temp_path();
    let displaced = if os::exchange(&temp, &target).is_ok() {
        File::open(&temp).ok()
    } else {
        let old = File::open(&target).ok();
        temp.persist(&target).map_err(io::Error::from).at(path)?;
        old
    };
    sync_parent(&target);
    Ok(displaced.inspect(os::wait_for_writers))
}

/// Renaming would replace even a read-only file, or a device or a pipe, so these are refused first.
pub fn check_replaceable(path: &Path) -> Result<()> {
    let cause = match fs::metadata(path) {
        Ok(old) if !old.is_file() => io::Error::other("not a regular file"),
        Ok(old) if old.permissions().readonly() => io::ErrorKind::PermissionDenied.into(),
        _ => return Ok(()),
    };
    Err(Error::io(path, &cause))
}

/// Removes the temporary files that killed writes left under `dir`, if they name one of these
/// notes in JSON or in a header.
pub fn remove_leftovers(dir: &Path, names: &foldhash::HashSet<&str>) -> Result<()> {
    for entry in WalkDir::new(dir).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let (path, file) = (entry.path(), entry.file_name().to_string_lossy());
        if file.starts_with(TEMP_START) && file.ends_with(TEMP_END) {
            let bytes = fs::read(path).at_optional(path)?.unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            let mut words = text.split(['"', '\r', '\n']);
            if words.any(|word| names.contains(word.trim_start_matches("id: "))) {
                fs::remove_file(path).at_optional(path)?;
            }
        }
    }
    Ok(())
}

fn stage(path: &Path, bytes: &[u8]) -> Result<(NamedTempFile, PathBuf)> {
    stage_as(path, bytes, None)
}

fn stage_as(path: &Path, bytes: &[u8], stem: Option<&str>) -> Result<(NamedTempFile, PathBuf)> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).at(path)?;
    let old = fs::metadata(&target).ok();
    check_replaceable(path)?;
    let dir = target.parent().unwrap_or(&target);
    let mut name = tempfile::Builder::new();
    name.prefix(TEMP_START).suffix(TEMP_END);
    // Beyond a symlink our lock does not hold: another store may lead there too.
    if let Some(stem) = stem.filter(|_| !path.is_symlink()) {
        let _ = fs::remove_file(dir.join(format!("{stem}.tmp")));
        name.prefix(stem).rand_bytes(0);
    }
    let temp = name.tempfile_in(dir);
    // The temporary name would only confuse a message about `path`.
    let temp = temp.map_err(|cause| io::Error::from(cause.kind())).at(path)?;
    temp.as_file().write_all(bytes).at(path)?;
    if let Some(old) = old {
        os::copy_owner(&old, temp.as_file());
        temp.as_file().set_permissions(old.permissions()).at(path)?;
    }
    Ok((temp, target))
}

/// Some file systems cannot sync a directory; the rename has happened all the same.
pub(super) fn sync_parent(path: &Path) {
    if let Some(dir) = path.parent() {
        let _ = File::open(dir).and_then(|dir| dir.sync_all());
    }
}
