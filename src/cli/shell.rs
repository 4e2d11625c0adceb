//! Shell completions, and the man page.

use std::ffi::OsStr;
use std::path::Path;

use clap_complete::env::Shells;
use clap_complete::{ArgValueCompleter, CompleteEnv, CompletionCandidate};

use super::{Cli, Out};
use crate::error::{At, Result};
use crate::ops::settings::SETTINGS;
use crate::ops::{Flag, Notebook, Places};
use crate::secret::scrub;
use crate::text;

pub const SHELLS: [&str; 3] = ["bash", "zsh", "fish"];
const NAME: &str = "dsh-notes";
/// The shell sets it to its own name when it asks for completions.
const ASKING: &str = "DSH_NOTES_COMPLETE";
const MOST_CANDIDATES: usize = 200;

/// If a shell is asking for completions, prints them and exits.
pub fn complete() {
    if let Some(shell) = std::env::var_os(ASKING) {
        // Bash puts a candidate on the command line as it is; the other shells quote it.
        let command = || knowing_the_store(Cli::described(), shell == "bash");
        CompleteEnv::with_factory(command).var(ASKING).complete();
    }
}

fn knowing_the_store(command: clap::Command, escape: bool) -> clap::Command {
    let command = command.mut_args(|arg| {
        let values: fn(&Notebook) -> Result<Vec<String>> = match arg.get_id().as_str() {
            "note" | "notes" | "also" => titles,
            "tag" | "tags" | "untag" => tags,
            "folder" => {
                |notes| Ok(notes.folder_rows()?.iter().map(|it| it.path.to_string()).collect())
            }
            "setting" => |_| Ok(SETTINGS.iter().map(|it| it.key.to_owned()).collect()),
            _ => return arg,
        };
        arg.add(ArgValueCompleter::new(move |typed: &OsStr| candidates(typed, values, escape)))
    });
    command.mut_subcommands(|inner| knowing_the_store(inner, escape))
}

/// A title that is masked, or not one plain line, would not find its note again, so the id stands in.
fn titles(notes: &Notebook) -> Result<Vec<String>> {
    let catalog = notes.catalog()?;
    let live = catalog.notes().filter(|entry| !entry.is(Flag::Trashed));
    let name = |title: &str, id: &str| {
        let usable = text::one_line(title) == title && !title.starts_with('-');
        if usable { title } else { id }.to_owned()
    };
    Ok(live.map(|entry| name(entry.title(), entry.name())).collect())
}

fn tags(notes: &Notebook) -> Result<Vec<String>> {
    let catalog = notes.catalog()?;
    let tags: foldhash::HashSet<&str> = catalog.notes().flat_map(|entry| entry.tags()).collect();
    Ok(tags.into_iter().map(text::one_line).collect())
}

fn candidates(
    typed: &OsStr,
    values: fn(&Notebook) -> Result<Vec<String>>,
    escape: bool,
) -> Vec<CompletionCandidate> {
    let words: Vec<_> = std::env::args_os().collect();
    let dir = words.windows(2).rfind(|pair| pair[0] == "--dir").map(|pair| pair[1].clone().into());
    let notes = Places::from_env().and_then(|places| Notebook::open(places, dir));
    let mut values = notes.and_then(|notes| values(&notes)).unwrap_or_default();
    if escape {
        let escaped = |c: char| {
            let plain = !c.is_ascii() || c.is_ascii_alphanumeric() || "-_./+,".contains(c);
            (!plain).then_some('\\').into_iter().chain([c])
        };
        values.iter_mut().for_each(|value| *value = value.chars().flat_map(escaped).collect());
    }
    let typed = typed.to_string_lossy().to_lowercase();
    values.retain(|value| value.to_lowercase().starts_with(&typed));
    values.sort_unstable();
    values.dedup();
    values.into_iter().take(MOST_CANDIDATES).map(CompletionCandidate::new).collect()
}

pub fn completions(shell: &str, out: &Out) -> Result<()> {
    let (shells, mut script) = (Shells::builtins(), Vec::new());
    let shell = shells.completer(shell).expect("clap has checked the name");
    shell.write_registration(ASKING, NAME, NAME, NAME, &mut script).at(Path::new("stdout"))?;
    out.text(&scrub(String::from_utf8_lossy(&script)))
}

pub fn man(into: Option<&Path>, out: &Out) -> Result<()> {
    let (command, mut page) = (Cli::described(), Vec::new());
    if let Some(dir) = into {
        std::fs::create_dir_all(dir).at(dir)?;
        return clap_mangen::generate_to(command, dir).at(dir);
    }
    clap_mangen::Man::new(command).render(&mut page).at(Path::new("stdout"))?;
    out.text(&scrub(String::from_utf8_lossy(&page)))
}
