//! Rule files of coding agents, as notes scoped to their project and not yet injected.

use std::path::{Path, PathBuf};

use super::vault::convert;
use super::{Arrival, Incoming, children, extension, file_name, stable_id, text_of};
use crate::error::Result;
use crate::note::{Document, Scope};
use crate::secret::Raw;
use crate::store::project;
use crate::{t, text};

const NAMES: [&str; 5] =
    ["AGENTS.md", "CLAUDE.md", "AGENTS.local.md", "CLAUDE.local.md", ".cursorrules"];
const TOOL_DIRS: [&str; 2] = [".cursor", ".claude"];
/// These hold other people's projects.
const NOT_SEARCHED: [&str; 4] = ["node_modules", "target", "vendor", "venv"];

/// The directory that a rule file applies to, or `None` if this is no rule file.
pub fn project_of(file: &Path) -> Option<&Path> {
    let tool = file.ancestors().find(|dir| TOOL_DIRS.contains(&&*file_name(dir)));
    let named = NAMES.iter().any(|name| name.eq_ignore_ascii_case(&file_name(file)));
    let filed = tool.is_some_and(|tool| file.starts_with(tool.join("rules")));
    let is_rule = named || extension(file) == "mdc" || filed && extension(file) == "md";
    tool.filter(|tool| filed || file.parent() == Some(tool))
        .unwrap_or(file)
        .parent()
        .filter(|_| is_rule)
}

/// The rule files in a project, at most `depth` directories down.
pub fn files_in(dir: &Path, depth: usize) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for (name, entry) in children(dir).unwrap_or_default() {
        let (path, of_tool) = (entry.path(), TOOL_DIRS.contains(&&*name));
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            found.extend(project_of(&path).is_some().then_some(path));
        } else if of_tool {
            found.extend(files_in(&path, 0).into_iter().chain(files_in(&path.join("rules"), 8)));
        } else if depth > 0 && !name.starts_with('.') && !NOT_SEARCHED.contains(&&*name) {
            found.extend(files_in(&path, depth - 1));
        }
    }
    found
}

pub fn read(path: &Path) -> Result<Incoming> {
    let mut incoming = Incoming::default();
    if !path.is_dir() {
        incoming.notes.push(note(path)?);
    }
    for file in files_in(path, 8) {
        let name = file.strip_prefix(path).unwrap_or(&file).display();
        if file.is_symlink() {
            incoming.skip(name, t!("import-skip-link"));
        } else {
            incoming.take(name, note(&file));
        }
    }
    for empty in incoming.notes.extract_if(.., |it| it.note.body().is_blank()) {
        incoming.skipped.push(super::Row::note(&empty.note).because(t!("import-skip-no-text")));
    }
    Ok(incoming)
}

/// Without the block that `payload --agents-md` keeps there, which is made of our own notes.
fn own_words(file: &str) -> String {
    let marker = |start| text::lines(file).find(|(_, line)| line.starts_with(start));
    match (marker("<!-- dsh-notes:begin"), marker("<!-- dsh-notes:end")) {
        (Some((begin, _)), Some((end, line))) if begin < end => {
            [file[..begin].trim_end(), &file[end + line.len()..]].concat()
        }
        _ => file.to_owned(),
    }
}

fn note(file: &Path) -> Result<Arrival> {
    let dir = project_of(file).or(file.parent()).unwrap_or(file);
    let dir = project::canonical(dir);
    let id = stable_id("n", &["rules", &file.to_string_lossy()]);
    let source = Document::parse(&id, Raw::from(own_words(&text_of(file)?)))?;
    let title = format!("{} · {}", file_name(&dir), file_name(file));
    let mut note = convert::foreign(&source, &title, super::modified(file), false)?.note;
    note.set_scope(&Scope::Project(dir.to_string_lossy().into_owned()))?;
    note.set_tags(&[note.tags(), vec!["rules".to_owned()]].concat())?;
    Ok(Arrival { note, path: None, undated: true })
}
