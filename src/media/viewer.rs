//! Hands a web address or an image to the program that the desktop has for it.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use super::picture::Picture;
use crate::error;
use crate::error::Result;
use crate::note::links::is_web_address;
use crate::store::atomic;

const OPENER: &str = if cfg!(target_os = "macos") { "open" } else { "xdg-open" };
/// An opener that finds no program says so at once; one that does may run as long as that program.
const TIME_TO_FAIL: Duration = Duration::from_secs(1);
/// Nothing tells when a viewer is done with its file, so copies are cleared by age.
const COPY_LIFE: Duration = Duration::from_secs(60 * 60);

/// Opens an `http` or `https` address. Any other scheme could start any program.
pub fn open_web(address: &str) -> Result<()> {
    if !is_web_address(address) {
        return Err(error!(NotWeb, address = address));
    }
    launch(address.as_ref())
}

/// Opens a copy of the picture, written to the private folder `copies`.
pub fn open_picture(picture: &Picture, copies: &Path) -> Result<()> {
    atomic::create_dir(copies)?;
    for copy in fs::read_dir(copies).into_iter().flatten().flatten() {
        let age = copy.metadata().and_then(|about| about.modified()).map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > COPY_LIFE) {
            let _ = fs::remove_file(copy.path());
        }
    }
    let name = picture.label.file_name().unwrap_or_default();
    let path = copies.join(name).with_extension(picture.extension());
    atomic::write_disposable(&path, &picture.bytes)?;
    launch(path.as_os_str())
}

pub fn launch(target: &OsStr) -> Result<()> {
    let failed = |cause: &dyn std::fmt::Display| error!(Opener, program = OPENER, cause = cause);
    let mut command = Command::new(OPENER);
    command.arg(target).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // In a session of its own it outlives the terminal, and a text browser cannot take it over.
    crate::os::in_own_session(&mut command);
    let mut child = command.spawn().map_err(|cause| failed(&cause))?;
    let (report, ended) = mpsc::channel();
    std::thread::spawn(move || report.send(child.wait()));
    match ended.recv_timeout(TIME_TO_FAIL) {
        Ok(Ok(status)) if !status.success() => Err(failed(&status)),
        _ => Ok(()),
    }
}
