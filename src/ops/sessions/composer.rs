//! Hands a note to wherever the user writes to an agent: the clipboard, or a tmux pane.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::Quote;
use super::quote::{paragraphs, quoted};
use crate::error::{At, Result};
use crate::note::Document;
use crate::ops::{Notebook, read_text};
use crate::secret::{Masked, Raw, scrub};
use crate::{error, outbound, t, text};

outbound! {
    pub struct Pane {
        /// Such as `%3`.
        pub id: Masked,
        /// Such as `work:1.0`.
        pub place: Masked,
        pub program: Masked,
        pub cwd: Masked,
    }
}

/// A note's words and what it quotes, masked, with nothing in it that a terminal would obey.
pub fn composer_text(note: &Document) -> Masked {
    let words = Quote::of(note).map_or_else(
        || note.masked_body(),
        |quote| paragraphs([&quote.remark, &quoted(&quote.passage)]),
    );
    // A title is often no more than the text's first words.
    let title = note.masked_title();
    let repeats = text::one_line(&words).contains(title.trim_end_matches('…'));
    paragraphs((!repeats).then_some(&title).into_iter().chain([&words]))
        .map(|text| text::harmless(text.trim_end()))
}

/// Runs a tmux command with `input`, and returns what it prints.
fn tmux(args: &[&str], input: &str) -> Result<Vec<u8>> {
    let failed = |cause: std::io::Error| error!(Tmux, cause = cause);
    let mut command = Command::new("tmux");
    command
        .arg("-u")
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().map_err(failed)?;
    // If tmux refuses, what it says tells more than the broken pipe.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().map_err(failed)?;
    match output.status.success() {
        true => Ok(output.stdout),
        false => Err(error!(Tmux, cause = String::from_utf8_lossy(&output.stderr).trim())),
    }
}

impl Notebook {
    /// The panes of the tmux that we run in, but for our own; those of our window first.
    pub fn panes(&self) -> Result<Vec<Pane>> {
        const FORMAT: &str = "#{pane_id} #{window_id} #{session_name}:#{window_index}.#{pane_index}\t\
                              #{pane_current_command}\t#{pane_current_path}";
        let listed = tmux(&["list-panes", "-a", "-F", FORMAT], "")?;
        let (listed, own) = (String::from_utf8_lossy(&listed), std::env::var("TMUX_PANE").ok());
        let mut panes: Vec<(&str, Pane)> = (listed.lines())
            .filter_map(|line| {
                let [ids, program, cwd] =
                    line.splitn(3, '\t').collect::<Vec<_>>().try_into().ok()?;
                let [id, window, place] = ids.splitn(3, ' ').collect::<Vec<_>>().try_into().ok()?;
                let [id, place, program] = [id, place, program].map(scrub);
                Some((window, Pane { id, place, program, cwd: self.short_path(Path::new(cwd)) }))
            })
            .collect();
        let ours = panes.iter().position(|(_, pane)| Some(&*pane.id) == own.as_deref());
        let window = ours.map(|at| panes.remove(at).0);
        panes.sort_by_key(|(other, _)| Some(*other) != window);
        Ok(panes.into_iter().map(|(_, pane)| pane).collect())
    }

    /// What was last copied in tmux.
    pub fn tmux_selection(&self) -> Result<Raw> {
        self.require_user()?;
        read_text(&tmux(&["save-buffer", "-"], "")?[..], Path::new("tmux"))
    }

    /// Pastes text into a pane. A line end is Enter to a program that has not asked for bracketed
    /// pastes, so unless tmux says that this one has, the text goes as one line.
    /// Returns what to tell the user, who knows the pane by `name`.
    pub fn paste_into(&self, pane: &str, name: &str, text: &Masked) -> Result<Masked> {
        self.require_user()?;
        if pane.trim().is_empty() {
            return Err(error!(Tmux, cause = "--pane \"\""));
        }
        let flag = tmux(&["display-message", "-p", "-t", pane, "#{bracket_paste_flag}"], "")?;
        let flat = flag.trim_ascii() != b"1";
        let told = t!(
            if flat && text.contains('\n') { "sent-as-one-line" } else { "sent-to-pane" },
            pane = name
        );
        let text = if flat { text::one_line(text) } else { text::harmless(text) };
        let buffer = format!("dsh-notes-{}", std::process::id());
        tmux(&["load-buffer", "-b", &buffer, "-"], &text)?;
        let pasted = tmux(&["paste-buffer", "-p", "-d", "-b", &buffer, "-t", pane], "");
        pasted.map(|_| told).inspect_err(|_| _ = tmux(&["delete-buffer", "-b", &buffer], ""))
    }

    /// Puts text on the clipboard for a command that ends next. On X11 and Wayland a copied text
    /// lives in a process, so this starts `holder`, which must call [`Notebook::hold_clipboard`].
    pub fn copy_and_leave(&self, text: &Masked, holder: &[&str]) -> Result<()> {
        self.require_user()?;
        let program = std::env::current_exe().at(Path::new(env!("CARGO_PKG_NAME")))?;
        let mut command = Command::new(&program);
        command.args(holder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().at(&program)?;
        child
            .stdin
            .take()
            .map(|mut stdin| stdin.write_all(text.as_bytes()))
            .transpose()
            .at(&program)?;
        let answer = child.stdout.take().and_then(|said| BufReader::new(said).lines().next());
        answer
            .and_then(|answer| answer.ok())
            .filter(String::is_empty)
            .map(drop)
            .ok_or_else(|| error!(NotCopied))
    }

    /// Copies standard input, calls `copied`, and stays until something else is copied.
    pub fn hold_clipboard(&self, copied: impl FnOnce()) -> Result<()> {
        self.require_user()?;
        let text = std::io::read_to_string(std::io::stdin()).at(Path::new("stdin"))?;
        crate::media::clipboard::hold(text, copied)
    }
}
