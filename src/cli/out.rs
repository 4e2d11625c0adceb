//! Where commands speak: results to stdout, messages to stderr.

use std::cell::RefCell;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::path::Path;

use crate::error::{At, Result};
use crate::secret::{Masked, Outbound};
use crate::text;

pub struct Out {
    pub json: bool,
    pub yes: bool,
    terminal: bool,
    stdout: RefCell<BufWriter<Stdout>>,
}

/// A reader such as `head` may leave early, and that is no failure.
fn unless_closed(result: io::Result<()>) -> Result<()> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.at(Path::new("stdout")),
    }
}

impl Out {
    pub fn new(json: bool, yes: bool) -> Self {
        Self {
            json,
            yes,
            terminal: io::stdout().is_terminal(),
            stdout: RefCell::new(BufWriter::new(io::stdout())),
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal
    }

    /// A pipe gets the exact bytes; a terminal gets nothing that it would obey.
    pub fn text(&self, text: &Masked) -> Result<()> {
        let shown = self.terminal.then(|| text::harmless(text));
        unless_closed(
            self.stdout.borrow_mut().write_all(shown.as_deref().unwrap_or(text).as_bytes()),
        )
    }

    /// [`Out::text`], and on a terminal a last line end if it has none.
    pub fn document(&self, text: &Masked) -> Result<()> {
        if self.terminal && !text.is_empty() && !text.ends_with('\n') {
            self.line(text)
        } else {
            self.text(text)
        }
    }

    pub fn line(&self, text: &Masked) -> Result<()> {
        self.text(text)?;
        self.text(&Masked::literal("\n"))
    }

    pub fn value(&self, value: &impl Outbound) -> Result<()> {
        self.line(&Masked::json(value))
    }

    pub fn flush(&self) -> Result<()> {
        unless_closed(self.stdout.borrow_mut().flush())
    }

    /// [`Out::flush`], and false if stdout's reader has left.
    pub fn is_heard(&self) -> Result<bool> {
        let flushed = self.stdout.borrow_mut().flush();
        let heard = flushed.is_ok();
        unless_closed(flushed).map(|()| heard)
    }

    pub fn say(&self, message: &Masked) {
        let _ = self.flush();
        let _ = writeln!(io::stderr(), "{}", text::harmless(message));
    }

    /// True with `--yes`. Otherwise asks, but only if someone is there to answer.
    pub fn confirm(&self, question: &Masked) -> bool {
        self.yes
            || io::stdin().is_terminal() && {
                let _ = self.flush();
                let _ = write!(io::stderr(), "{} [y/N] ", text::harmless(question));
                let answer = io::stdin().lines().next().and_then(Result::ok).unwrap_or_default();
                matches!(&*answer.trim().to_lowercase(), "y" | "yes" | "是")
            }
    }
}
