//! `board`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Out;
use crate::cli::usage::Named;
use crate::editor::wrap_text;
use crate::error::Result;
use crate::i18n::label;
use crate::note::COLORS;
use crate::ops::organise::{board_columns, card_tags};
use crate::ops::{Entry, Flag, Notebook, Request};
use crate::query::{Condition, Facet, Filter, Query, Sort};
use crate::secret::{Masked, scrub};
use crate::{outbound, t, text};

/// A card shows at most so many rows of its title, and of its text.
const ROWS: (usize, usize) = (2, 5);

#[derive(clap::Args)]
pub struct Board {
    /// Words to find, and filters such as tag:ops or kind:todo
    query: Vec<String>,
    /// A folder's name, path or id; "" for unfiled
    #[arg(long)]
    folder: Vec<String>,
    /// A tag, and those under it
    #[arg(long)]
    tag: Vec<String>,
    /// Only cards of this colour; may be repeated
    #[arg(long, alias = "colour", value_parser = Named("color", COLORS.into()))]
    color: Vec<String>,
    /// The order, after the pinned cards
    #[arg(long, default_value = "relevance", value_parser = PossibleValuesParser::new(Sort::ALL.map(Sort::name)).map(|name| Sort::named(&name).unwrap_or_default()))]
    sort: Sort,
    /// How many columns [default: as in the app]
    #[arg(long, value_parser = PossibleValuesParser::new(["auto", "2", "3", "4", "5"]).map(|count| count.parse::<u8>().unwrap_or(0)))]
    columns: Option<u8>,
    /// How many cards; 0 for all [default: 50, and all for Markdown]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Print the cards in full as Markdown, with secrets masked
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// Write that Markdown to a new file
    #[arg(long, value_name = "FILE", conflicts_with = "json")]
    out: Option<PathBuf>,
}

outbound! {
    struct Cards { count: usize, cards: Vec<Card> }
    struct Card { id: Masked, title: Masked, color: Masked, pinned: bool, tags: Vec<Masked>, preview: Masked }
}

pub fn run(wanted: Board, notes: &Notebook, out: &Out) -> Result<()> {
    let tags = wanted
        .tag
        .iter()
        .map(|tag| format!("{}/", crate::note::tags::bare(tag).trim_end_matches('/')));
    let tags = tags.map(|tag| Condition::new(Facet::Tag, tag));
    let filter =
        Filter::of(tags.chain(wanted.folder.iter().map(|it| Condition::new(Facet::Folder, it))));
    let (query, folders) =
        (Query::parse(&wanted.query.join(" "))?, notes.folders().unwrap_or_default());
    // As in the app, what is hidden is on the board only if it is looked for.
    let browsing = query.is_empty() && wanted.folder.is_empty();
    let keeps = |card: &Entry| {
        let concealed = folders.is_concealed(card.folder());
        (wanted.color.is_empty() || wanted.color.iter().any(|color| color == card.color()))
            && !(browsing && concealed || query.is_empty() && card.is(Flag::Hidden))
    };
    let request = Request { sort: wanted.sort, ..Request::new(&query, &filter) };
    let mut cards = notes.cards(&notes.catalog()?, request, keeps)?;
    let (count, in_full) = (cards.len(), wanted.markdown || wanted.out.is_some());
    if let limit @ 1.. = wanted.limit.unwrap_or(if in_full { 0 } else { 50 }) {
        cards.truncate(limit);
    }
    if let Some(path) = wanted.out {
        out.say(&notes.export_board(&t!("board-title"), &cards, &path)?);
        return Ok(());
    } else if wanted.markdown {
        return out.document(&notes.board_markdown(&t!("board-title"), &cards)?.0);
    }
    let shown: Vec<(&Entry, Masked)> = cards.iter().zip(notes.card_texts(&cards)).collect();
    if out.json {
        let card = |(entry, preview): (&Entry, Masked)| Card {
            id: scrub(entry.name()),
            title: scrub(entry.title()),
            color: Masked::literal(entry.color()),
            pinned: entry.is(Flag::Pinned),
            tags: entry.labels().map(scrub).collect(),
            preview,
        };
        return out.value(&Cards { count, cards: shown.into_iter().map(card).collect() });
    }
    let width = crate::os::terminal_columns().filter(|&width| width >= 10).unwrap_or(100);
    let columns = board_columns(wanted.columns.unwrap_or(notes.config().board_columns), width);
    shown.chunks(columns).try_for_each(|row| out.text(&tiled(row, width / columns)))?;
    if count > cards.len() {
        out.say(&t!("cli-more", shown = cards.len(), count = count));
    } else if count == 0 {
        out.say(&t!("cli-nothing"));
    }
    Ok(())
}

/// Cuts `text` to `cells`, or fills it up.
fn fitted(text: &str, cells: usize, fill: &str) -> String {
    let text = text::clip(text, cells);
    format!("{text}{}", fill.repeat(cells.saturating_sub(text::width(&text))))
}

/// Cards side by side, each `width` wide and all as high as the highest.
fn tiled(cards: &[(&Entry, Masked)], width: usize) -> Masked {
    let inside = |(entry, body): &(&Entry, Masked)| {
        let mut lines = wrap_text(&text::one_line(entry.title()), width - 4);
        lines.truncate(ROWS.0);
        let tags = Some(card_tags(entry).to_string()).filter(|tags| !tags.is_empty());
        lines.extend(wrap_text(body, width - 4).into_iter().take(ROWS.1).chain(tags));
        lines
    };
    let insides: Vec<Vec<String>> = cards.iter().map(inside).collect();
    let mut lines = vec![String::new(); insides.iter().map(Vec::len).max().unwrap_or(0) + 2];
    for ((entry, _), inside) in cards.iter().zip(&insides) {
        let mut top = String::from(if entry.is(Flag::Pinned) { " ★ " } else { "" });
        if entry.color() != COLORS[0] {
            top += &format!(" {} ", label("color", entry.color()));
        }
        let last = lines.len() - 1;
        lines[0] += &format!("╭{}╮", fitted(&top, width - 2, "─"));
        for (at, line) in lines[1..last].iter_mut().enumerate() {
            *line += &format!("│ {} │", fitted(inside.get(at).map_or("", |it| it), width - 4, " "));
        }
        let id = format!(" {} ", text::one_line(entry.name()));
        lines[last] += &format!("╰{}╯", fitted(&id, width - 2, "─"));
    }
    scrub(lines.join("\n") + "\n")
}
