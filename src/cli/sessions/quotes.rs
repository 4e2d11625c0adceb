//! `capture --quote` and `send`.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::Out;
use crate::cli::notes::{keep, text_or_stdin, written};
use crate::error::Result;
use crate::note::Key;
use crate::note::capture::Capture;
use crate::ops::sessions::{Excerpt, Reach, composer_text};
use crate::ops::{Notebook, Origin};
use crate::secret::{Masked, Raw, scrub};
use crate::{error, outbound, t};

#[derive(clap::Args)]
pub struct Quoting {
    /// What you have to say about the quotation
    #[arg(long, requires = "quote", value_name = "TEXT")]
    remark: Option<String>,
    /// The session that it is from [default: the followed session, if the text is in it]
    #[arg(long, requires = "quote", value_name = "ID")]
    session: Option<String>,
    /// Where the quote belongs [default: its session, or else this project]
    #[arg(long, requires = "quote", value_parser = PossibleValuesParser::new(Reach::ALL.map(Reach::name))
        .map(|name| Reach::ALL.into_iter().find(|reach| reach.name() == name).unwrap_or_default()))]
    scope: Option<Reach>,
    /// Take the text that was last copied in tmux
    #[arg(long, requires = "quote", conflicts_with = "text")]
    tmux: bool,
}

#[derive(clap::Args)]
pub struct Sending {
    /// An id, a unique id prefix or an exact title
    #[arg(required_unless_present = "hold")]
    note: Option<String>,
    /// Paste it into this tmux pane, such as %3 or {last}, without pressing Enter
    #[arg(long)]
    pane: Option<String>,
    /// Print it instead
    #[arg(long, conflicts_with = "pane")]
    print: bool,
    /// Keep standard input on the clipboard until something else is copied
    #[arg(long, hide = true, conflicts_with_all = ["note", "pane", "print"])]
    hold: bool,
}

outbound! {
    struct Sent {
        id: Masked,
        text: Masked,
    }
}

/// Text that is no session's and has no remark is a quick capture, and joins the quote before it.
pub fn capture_quote(
    notes: &Notebook,
    text: Option<String>,
    new: bool,
    quoting: Quoting,
    out: &Out,
) -> Result<()> {
    let (Quoting { remark, session: named, scope, tmux }, origin) = (quoting, Origin::here()?);
    let text = if tmux { notes.tmux_selection()? } else { text_or_stdin(text, out)? };
    let capture = Capture::parse(text.borrowed(), false);
    // Trouble with a session that nobody asked about must not cost the text.
    let session = super::session_here(notes, named.as_deref(), &origin)
        .or_else(|failure| named.as_ref().map_or(Ok(None), |_| Err(failure)))?;
    let found = session.as_ref().and_then(|row| {
        notes.find_passage(&row.session_id, capture.text.borrowed(), named.is_some()).ok()?
    });
    if found.is_none() && remark.is_none() && named.is_none() && scope.is_none() {
        return keep(notes, capture, true, new, out);
    }
    if scope == Some(Reach::Session) && session.is_none() {
        return Err(error!(NoneFollowed));
    }
    let told = match (&found, &session) {
        (Some(_), Some(row)) => Some(t!("quote-found", name = row.name)),
        (None, Some(row)) if named.is_some() => Some(t!("quote-not-found", name = row.name)),
        _ => None,
    };
    let session = session.filter(|_| told.is_some() || scope == Some(Reach::Session));
    let (excerpt, remark) =
        (Excerpt::Given(capture.text, found), Raw::from(remark.unwrap_or_default()));
    let reach = scope.unwrap_or(Reach::Session);
    let note = notes.quote(excerpt, remark.borrowed(), reach, session.as_ref(), &origin)?.note;
    notes.do_chore_later(notes.remark_chore(&note, remark.borrowed()));
    let sensitive = note.flag(Key::Sensitive).then(|| t!("marked-sensitive"));
    told.iter().chain(&sensitive).for_each(|message| out.say(message));
    written(notes, &note, out)
}

pub fn send(notes: &Notebook, sending: Sending, out: &Out) -> Result<()> {
    let Some(wanted) = sending.note.filter(|_| !sending.hold) else {
        return notes
            .hold_clipboard(|| _ = out.line(&Masked::default()).and_then(|()| out.flush()));
    };
    let note = notes.resolve_live(&wanted)?;
    let text = composer_text(&note);
    if let Some(pane) = &sending.pane {
        out.say(&notes.paste_into(pane, pane, &text)?);
    } else if !sending.print {
        notes.copy_and_leave(&text, &["send", "--hold"])?;
        out.say(&t!("sent-to-clipboard"));
    }
    match (out.json, sending.print) {
        (true, _) => out.value(&Sent { id: scrub(note.name()), text }),
        (false, true) => out.line(&text),
        (false, false) => Ok(()),
    }
}
