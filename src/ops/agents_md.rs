//! Keeps the payload as one marked block in an instruction file, for agents that have no bridge.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::Notebook;
use crate::error::{At, Result};
use crate::payload::Payload;
use crate::store::{atomic, project};
use crate::{error, text};

const BEGIN: &str = "<!-- dsh-notes:begin (edits inside this block are overwritten) -->";
const END: &str = "<!-- dsh-notes:end -->";
/// What DSH reads of all instruction files together. Past it, whole files are dropped.
const SHARED_BYTES: u64 = 65_536;
/// Set aside for the words that DSH puts around each file, besides its path.
const FRAME_BYTES: u64 = 256;
const NAMES: [&str; 4] = ["AGENTS.md", "CLAUDE.md", "AGENTS.local.md", "CLAUDE.local.md"];

/// What lies between the markers, or `None` if the file has neither. No line of a payload can pass
/// for one, since every line of a note is indented there.
fn block(file: &str, path: &Path) -> Result<Option<Range<usize>>> {
    let lines = |marker: &'static str| -> Vec<usize> {
        let is_marker = |line: &str| line.trim_start_matches('\u{feff}').trim_end() == marker;
        text::lines(file).filter(|(_, line)| is_marker(line)).map(|(at, _)| at).collect()
    };
    match (&lines(BEGIN)[..], &lines(END)[..]) {
        ([], []) => Ok(None),
        (&[begin], &[end]) if begin < end => {
            Ok(Some(file[begin..end].find('\n').map_or(end, |at| begin + at + 1)..end))
        }
        _ => Err(error!(BlockMarkers, path = path.display())),
    }
}

fn with_payload(file: &str, payload: &str, path: &Path) -> Result<String> {
    let end = text::line_end(file);
    let inside =
        if payload.is_empty() { String::new() } else { text::with_line_ends(payload, end) + end };
    Ok(match block(file, path)? {
        Some(old) => [&file[..old.start], &inside, &file[old.end..]].concat(),
        None if payload.is_empty() => file.to_owned(),
        None => {
            let gap = if file.is_empty() { 0 } else { 1 + usize::from(!file.ends_with('\n')) };
            format!("{file}{}{BEGIN}{end}{inside}{END}{end}", end.repeat(gap))
        }
    })
}

impl Notebook {
    /// Puts the payload between the markers in `path`, adding them at the end if need be. Every
    /// other byte stays. `dir` is where the agent works, which decides what else it reads.
    pub fn write_agents_md(&self, payload: &Payload, path: &Path, dir: &Path) -> Result<()> {
        self.refuse_in_store(path)?;
        atomic::check_replaceable(path)?;
        let old = String::from_utf8(fs::read(path).at_optional(path)?.unwrap_or_default());
        let old = old.map_err(|_| error!(NotText, path = path.display()))?;
        let new = with_payload(&old, &payload.text, path)?;
        if new == old {
            return Ok(());
        }
        let total = self.instruction_bytes(path, new.len() as u64, dir);
        // A block that shrinks evicts nothing new, and may be the removal of a wrong rule.
        if total > SHARED_BYTES && new.len() > old.len() {
            let over = total - SHARED_BYTES;
            return Err(error!(
                BlockTooLarge,
                path = path.display(),
                over = over,
                limit = SHARED_BYTES
            ));
        }
        atomic::write(path, new.as_bytes())
    }

    /// The size of all that DSH reads in `dir`, with `file` among it at `size` bytes.
    fn instruction_bytes(&self, file: &Path, size: u64, dir: &Path) -> u64 {
        let (file, dir) = (project::canonical(file), project::canonical(dir));
        let root = project::root_of(&dir);
        let dirs = dir.ancestors().take_while(|dir| dir.starts_with(&root));
        let mut paths: Vec<PathBuf> =
            dirs.flat_map(|dir| NAMES.map(|name| dir.join(name))).collect();
        let home = project::canonical(&self.places.dsh_home).join(NAMES[0]);
        paths.extend((!paths.contains(&home)).then_some(home));
        let mut paths: Vec<PathBuf> = paths.iter().map(|path| project::canonical(path)).collect();
        paths.extend((!paths.contains(&file)).then(|| file.clone()));
        let bytes = |path: &PathBuf| {
            let size = if *path == file { size } else { fs::metadata(path).ok()?.len() };
            Some(size + FRAME_BYTES + path.as_os_str().len() as u64)
        };
        paths.iter().filter_map(bytes).sum()
    }
}
