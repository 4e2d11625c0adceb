//! Writes many files with the promises of [`atomic`], and one wait for the disk instead of two
//! for each file: all are staged, then flushed together, and only then given their names.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Lock, Store, atomic};
use crate::error::{At, Error, Result};
use crate::note::Document;
use crate::os;

/// Flushing a whole file system also waits for other programs' writes, so a few go one by one.
const FEW: usize = 32;

/// Waits until these files, which are on one file system, and their names are on the disk.
pub fn flush(paths: &[PathBuf]) -> Result<()> {
    if let Some(path) = paths.get(FEW)
        && let Some(synced) = os::sync_file_system(path)
    {
        return synced.at(path);
    }
    for path in paths {
        File::open(path).and_then(|file| file.sync_all()).at(path)?;
    }
    let mut last = None;
    for path in paths.iter().filter(|path| last.replace(path.parent()) != Some(path.parent())) {
        atomic::sync_parent(path);
    }
    Ok(())
}

/// Writes a file that must not exist yet, private to the user, and leaves it to a later [`flush`].
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let mut file = os::private_file_options().write(true).create_new(true).open(path)?;
    file.write_all(bytes)?;
    Ok(file)
}

impl Store {
    /// Writes notes, each with whether it is new, and returns what each displaced, as
    /// [`Store::replace`] does. Where a new note's name is taken, that file stays and is returned.
    /// A kill leaves every file old or new; once this returns, all are on the disk.
    pub fn write_many(
        &self,
        lock: &Lock,
        notes: &[(&Document, bool)],
    ) -> Result<Vec<Option<Document>>> {
        // One folder serves under the lock, so what a killed process left goes with the next batch.
        let dir = self.state("staging");
        fs::remove_dir_all(&dir).at_optional(&dir)?;
        atomic::create_dir(&dir)?;
        let staged: Vec<PathBuf> = (0..notes.len()).map(|at| dir.join(at.to_string())).collect();
        for ((note, _), temp) in notes.iter().zip(&staged) {
            let path = self.path(note.name());
            note.check_limits()?;
            let file = write_new(temp, note.text().expose().as_bytes()).at(&path)?;
            if let Ok(old) = fs::metadata(&path) {
                atomic::check_replaceable(&path)?;
                os::copy_owner(&old, &file);
                file.set_permissions(old.permissions()).at(&path)?;
            }
        }
        flush(&staged)?;
        let place = |(&(note, new), temp): (&(&Document, bool), &PathBuf)| {
            if new { self.place_new(lock, note, temp) } else { self.swap_in(lock, note, temp) }
        };
        let displaced = notes.iter().zip(&staged).map(place).collect::<Result<_>>()?;
        atomic::sync_parent(&self.path(""));
        // Freeing a displaced file's blocks waits for the disk, and on several threads the waits overlap.
        std::thread::scope(|scope| {
            for part in staged.chunks(staged.len() / 8 + 64) {
                scope.spawn(|| part.iter().for_each(|path| _ = fs::remove_file(path)));
            }
        });
        let _ = fs::remove_dir(&dir);
        Ok(displaced)
    }

    fn place_new(&self, lock: &Lock, note: &Document, temp: &Path) -> Result<Option<Document>> {
        let path = self.path(note.name());
        match tempfile::TempPath::try_from_path(temp).at(&path)?.persist_noclobber(&path) {
            Ok(()) => Ok(None),
            Err(failed) if failed.error.kind() != io::ErrorKind::AlreadyExists => {
                Err(Error::io(&path, &failed.error))
            }
            // A tombstone holds the name and no note.
            Err(_) => match self.read(note.name())? {
                None => self.replace(lock, note),
                taken => Ok(taken),
            },
        }
    }

    fn swap_in(&self, lock: &Lock, note: &Document, temp: &Path) -> Result<Option<Document>> {
        let path = self.path(note.name());
        if path.is_symlink() || os::exchange(temp, &path).is_err() {
            return self.replace(lock, note);
        }
        let displaced = File::open(temp).at(&path)?;
        os::wait_for_writers(&displaced);
        self.load(note.name(), &displaced)
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_batch_keeps_modes_and_links_and_hands_back_what_it_displaced() {
        let dir = tempfile::tempdir().unwrap();
        let store = Store::new(dir.path().join("store"));
        let (lock, outside) = (store.lock().unwrap(), dir.path().join("outside"));
        for (name, text) in [("old", "was"), ("taken", "theirs"), ("tombstone", "")] {
            fs::write(store.path(name), text).unwrap();
        }
        fs::set_permissions(store.path("old"), fs::Permissions::from_mode(0o640)).unwrap();
        fs::write(&outside, "far").unwrap();
        std::os::unix::fs::symlink(&outside, store.path("link")).unwrap();
        let names = ["old", "link", "taken", "tombstone", "new"];
        let notes = names.map(|name| Document::parse(name, "ours".into()).unwrap());
        let batch: Vec<_> = notes.iter().zip([false, false, true, true, true]).collect();

        let displaced = store.write_many(&lock, &batch).unwrap();

        let texts: Vec<_> =
            displaced.iter().map(|note| Some(note.as_ref()?.text().expose().to_owned())).collect();
        let expected = [Some("was"), Some("far"), Some("theirs"), None, None];
        assert_eq!(texts, expected.map(|text| text.map(String::from)));
        let now = names.map(|name| fs::read_to_string(store.path(name)).unwrap());
        assert_eq!(now, ["ours", "ours", "theirs", "ours", "ours"]);
        assert_eq!(fs::read_to_string(outside).unwrap(), "ours");
        assert_eq!(fs::metadata(store.path("old")).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
