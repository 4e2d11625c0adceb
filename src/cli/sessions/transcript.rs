//! `transcript`.

use std::sync::mpsc::channel;

use crate::cli::Out;
use crate::error::Result;
use crate::note::time;
use crate::ops::sessions::{Growth, Message, Quote, Speaker};
use crate::ops::{Notebook, Origin};
use crate::secret::{Masked, scrub};
use crate::{error, outbound, t};

#[derive(clap::Args)]
pub struct Wanted {
    /// A session's id, the start of one, or its exact title [default: the followed session]
    session: Option<String>,
    /// Include what tools gave back
    #[arg(long)]
    output: bool,
    /// Go on printing as it grows; with --json, one message to a line
    #[arg(long)]
    watch: bool,
    /// Print only the message that this note quotes
    #[arg(long, value_name = "NOTE", conflicts_with_all = ["session", "watch"])]
    source: Option<String>,
}

outbound! {
    struct Transcript {
        session_id: Masked,
        count: usize,
        messages: Vec<Said>,
    }

    struct Said {
        speaker: Masked,
        at: Masked,
        text: Masked,
        /// The notes that quote it.
        quotes: Vec<Masked>,
    }
}

pub fn run(notes: &Notebook, wanted: Wanted, out: &Out) -> Result<()> {
    let quoting = wanted.source.map(|note| notes.resolve(&note, false)).transpose()?;
    let quote =
        quoting.map(|note| Quote::of(&note).ok_or_else(|| error!(NotAQuote, note = note.name())));
    let quote = quote.transpose()?;
    let session = match &quote {
        Some(quote) => scrub(&quote.source.session),
        None => {
            super::session_here(notes, wanted.session.as_deref(), &Origin::here()?)?
                .ok_or_else(|| error!(NoneFollowed))?
                .session_id
        }
    };
    let quotes = notes.quotes_of(&notes.catalog()?, &session);
    if wanted.watch {
        return watch(notes, &session, wanted.output, &quotes, out);
    }
    let outputs = wanted.output || quote.as_ref().is_some_and(|quote| quote.source.output);
    let mut messages = notes.transcript(&session, outputs)?;
    if let Some(quote) = quote {
        let (index, _) = quote.place(&messages).ok_or_else(|| error!(PassageGone))?;
        messages = vec![messages.swap_remove(index)];
    }
    if out.json {
        let messages = said(&messages, &quotes);
        return out.value(&Transcript { session_id: session, count: messages.len(), messages });
    }
    if messages.is_empty() {
        out.say(&t!("transcript-empty"));
    }
    print(&messages, &quotes, out)
}

fn watch(
    notes: &Notebook,
    session: &str,
    outputs: bool,
    quotes: &[(String, Quote)],
    out: &Out,
) -> Result<()> {
    let (sender, growths) = channel();
    let _reading =
        notes.follow_transcript(session, outputs, move |growth| sender.send(growth).is_ok())?;
    let mut printed = 0;
    for growth in growths {
        let new = match growth? {
            Growth::Latest(_) => continue,
            Growth::All(all) => all.into_iter().skip(printed).collect(),
            Growth::More(more) => more,
        };
        printed += new.len();
        match out.json {
            true => said(&new, quotes).iter().try_for_each(|said| out.value(said))?,
            false => print(&new, quotes, out)?,
        }
        // Unlike other output, this would go on for ever after its reader has left.
        if !out.is_heard()? {
            break;
        }
    }
    Ok(())
}

fn said(messages: &[Message], quotes: &[(String, Quote)]) -> Vec<Said> {
    let said = |message: &Message| Said {
        speaker: Masked::literal(message.speaker.name()),
        at: scrub(time::format(message.at)),
        text: message.text.clone(),
        quotes: Vec::new(),
    };
    let mut all: Vec<Said> = messages.iter().map(said).collect();
    for (name, quote) in quotes {
        if let Some((index, _)) = quote.source.locate(&quote.passage, messages) {
            all[index].quotes.push(scrub(name));
        }
    }
    all
}

fn print(messages: &[Message], quotes: &[(String, Quote)], out: &Out) -> Result<()> {
    for (message, said) in messages.iter().zip(said(messages, quotes)) {
        let when = time::local(message.at, "%Y-%m-%d %H:%M");
        match message.speaker {
            Speaker::Call => out.text(&Masked::literal("⚙ "))?,
            speaker => out.line(&scrub(format!("## {} · {when}", speaker.label())))?,
        }
        out.line(&said.text)?;
        said.quotes
            .iter()
            .try_for_each(|name| out.line(&t!("transcript-quoted-in", note = name)))?;
        out.line(&Masked::default())?;
    }
    Ok(())
}
