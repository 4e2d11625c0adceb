//! Lock files. A lock ends with its process, however that ends.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use super::atomic;
use crate::error::{At, Error, Result};

/// While this lives, no other process has the file.
pub struct Lock(File);

pub fn open(path: &Path) -> Result<File> {
    path.parent().into_iter().try_for_each(atomic::create_dir)?;
    File::options().create(true).append(true).open(path).at(path)
}

pub fn is_held(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| file.try_lock_shared().is_err())
}

impl Lock {
    /// `None` if its holder has shown no [progress](Lock::show_progress) for `patience`.
    pub fn take(path: &Path, patience: Duration) -> Result<Option<Self>> {
        let (file, mut since, mut seen) = (open(path)?, Instant::now(), None);
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Some(Self(file))),
                Err(TryLockError::Error(cause)) => return Err(Error::io(path, &cause)),
                Err(_) if since.elapsed() >= patience => return Ok(None),
                Err(_) => std::thread::sleep(Duration::from_millis(1)),
            }
            let touched = file.metadata().and_then(|about| about.modified()).ok();
            if std::mem::replace(&mut seen, touched) != touched {
                since = Instant::now();
            }
        }
    }

    /// Keeps those who wait from giving up during long work.
    pub fn show_progress(&self) {
        let _ = self.0.set_modified(SystemTime::now());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_waiter_gives_up_on_a_stuck_holder_but_not_on_one_that_gets_on() {
        let dir = tempfile::tempdir().unwrap();
        let (path, patience) = (dir.path().join("lock"), Duration::from_secs(1));
        let held = Lock::take(&path, patience).unwrap().unwrap();
        assert!(is_held(&path) && Lock::take(&path, patience / 10).unwrap().is_none());
        std::thread::scope(|scope| {
            let (waiter, started) = (scope.spawn(|| Lock::take(&path, patience)), Instant::now());
            while started.elapsed() < 2 * patience {
                held.show_progress();
                std::thread::sleep(Duration::from_millis(10));
            }
            drop(held);
            assert!(waiter.join().unwrap().unwrap().is_some());
        });
        assert!(!is_held(&path));
    }
}
