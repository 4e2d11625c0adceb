//! `injections`: the injection manager as a listing.

use std::sync::atomic::AtomicBool;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Out;
use crate::error::Result;
use crate::i18n::label;
use crate::ops::{Notebook, Origin, RosterRow, View};
use crate::query::Query;
use crate::secret::{Masked, scrub};
use crate::{outbound, t, text};

#[derive(clap::Args)]
pub struct Listing {
    /// Only the notes that this search finds
    query: Vec<String>,
    /// Which notes to list
    #[arg(long, default_value = "all", value_parser = PossibleValuesParser::new(View::ALL.map(View::name)).map(view))]
    view: View,
    /// How many to list; 0 for all
    #[arg(long, default_value_t = 50, value_name = "N")]
    limit: usize,
}

fn view(name: String) -> View {
    View::ALL.into_iter().find(|view| view.name() == name).unwrap_or_default()
}

outbound! {
    struct Count {
        view: Masked,
        count: usize,
    }

    struct Rows {
        count: usize,
        views: Vec<Count>,
        notes: Vec<RosterRow>,
    }
}

pub fn run(notes: &Notebook, wanted: Listing, out: &Out) -> Result<()> {
    let (query, here) = (Query::parse(&wanted.query.join(" "))?, Origin::here()?.into());
    let roster =
        notes.roster(&notes.catalog()?, &here, wanted.view, &query, &AtomicBool::new(false))?;
    let limit = if wanted.limit == 0 { usize::MAX } else { wanted.limit };
    let count = |(view, count): (View, usize)| Count { view: Masked::literal(view.name()), count };
    let rows = Rows {
        count: roster.entries.len(),
        views: View::ALL.into_iter().zip(roster.counts).map(count).collect(),
        notes: roster.entries.iter().take(limit).map(|entry| roster.row(entry)).collect(),
    };
    if out.json {
        return out.value(&rows);
    }
    for row in &rows.notes {
        out.line(&if out.is_terminal() { for_people(row) } else { for_programs(row) })?;
    }
    if rows.count > rows.notes.len() {
        out.say(&t!("cli-more", shown = rows.notes.len(), count = rows.count));
    }
    let count = |view: &Count| scrub(format!("{} {}", label("view", &view.view), view.count));
    out.say(&Masked::join(&Vec::from_iter(rows.views.iter().map(count)), " · "));
    Ok(())
}

fn for_people(row: &RosterRow) -> Masked {
    let mut lines = vec![scrub(format!("{:14}  {}", row.id, text::one_line(&row.title)))];
    lines.push(row.standing());
    lines.extend(row.when.iter().map(|when| t!("roster-when", when = text::one_line(when))));
    lines.extend((row.usage.reads > 0 || row.usage.hits > 0).then(|| row.usage.describe()));
    Masked::join(&lines, "\n    ")
}

fn for_programs(row: &RosterRow) -> Masked {
    let scope = row.scope.clone().unwrap_or_default();
    let fields =
        [&row.id, &row.role, &row.reach, &scope, &scrub(row.usage.this_week()), &row.title];
    Masked::join(&fields.map(|field| field.map(text::one_line)), "\t")
}
