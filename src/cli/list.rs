//! `list` and `search`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::Out;
use crate::cli::usage::Named;
use crate::error::Result;
use crate::note::folders::Folders;
use crate::note::{KINDS, STATUSES, short_session, time};
use crate::ops::{Entry, Flag, Hit, Notebook, Request};
use crate::query::{Condition, Facet, Filter, Query, STATES, Sort, day};
use crate::secret::{Masked, scrub};
use crate::{t, text};

#[derive(Args)]
pub struct Listing {
    /// How many to print; 0 for all
    #[arg(long, default_value_t = 50, value_name = "N")]
    limit: usize,
    /// The order
    #[arg(long, ignore_case = true, default_value = "relevance", value_parser = PossibleValuesParser::new(Sort::ALL.map(Sort::name)).map(|name| Sort::named(&name).unwrap_or_default()))]
    sort: Sort,
    /// Which rankings to use; meaning needs `index meaning on`
    #[arg(long, default_value = "both", value_parser = super::meaning::rankings())]
    by: crate::ops::By,
    #[command(flatten)]
    filters: Filters,
    /// One line per note, from {id} {title} {path} {kind} {status} {tags} {folder} {updated} {match} and \t
    #[arg(long, conflicts_with = "json")]
    format: Option<String>,
    /// End each note with NUL instead of a line end
    #[arg(short = '0', conflicts_with = "json")]
    null: bool,
}

#[derive(Args)]
struct Filters {
    /// A tag. Repeat any filter to allow several values
    #[arg(long)]
    tag: Vec<String>,
    /// The kind
    #[arg(long, ignore_case = true, value_parser = Named("kind", [&KINDS[..], &["sys"]].concat()))]
    kind: Vec<String>,
    /// The status
    #[arg(long, ignore_case = true, value_parser = Named("status", STATUSES.into()))]
    status: Vec<String>,
    /// A folder's name, path or id; "" for unfiled
    #[arg(long)]
    folder: Vec<String>,
    /// Made in this directory or under it, or scoped to it
    #[arg(long, value_name = "DIR")]
    project: Vec<String>,
    /// Made in this DSH session, or scoped to it
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// In this state
    #[arg(long, value_name = "STATE", value_parser = STATES)]
    is: Vec<String>,
    /// Updated on this day or later: 2026-03-15, 2026-03, today, 7d, 2w, 3m, 1y
    #[arg(long, value_name = "DAY", value_parser = a_day)]
    after: Vec<String>,
    /// Updated before this day
    #[arg(long, value_name = "DAY", value_parser = a_day)]
    before: Vec<String>,
    /// Only injected notes
    #[arg(long)]
    injected: bool,
    /// Only notes in the trash
    #[arg(long)]
    trash: bool,
    /// System notes too
    #[arg(long)]
    system: bool,
}

fn a_day(value: &str) -> Result<String, String> {
    let known = day(value, Default::default()).map(|_| value.to_owned());
    known.ok_or_else(|| t!("search-not-a-day").to_string())
}

impl Filters {
    fn into_filter(mut self) -> Filter {
        let states =
            [(self.injected, "injected"), (self.trash, "trashed"), (self.system, "system")];
        self.is.extend(states.iter().filter(|(on, _)| *on).map(|(_, state)| (*state).to_owned()));
        let tags = self.tag.iter().map(|tag| tag.trim_start_matches('#').to_owned()).collect();
        let groups = [
            (Facet::Tag, tags),
            (Facet::Kind, self.kind),
            (Facet::Status, self.status),
            (Facet::Folder, self.folder),
            (Facet::Project, self.project),
            (Facet::Is, self.is),
            (Facet::After, self.after),
            (Facet::Before, self.before),
        ];
        let filter = Filter::of(groups.into_iter().flat_map(|(facet, values)| {
            values.into_iter().map(move |value| Condition::new(facet, value))
        }));
        Filter { session: self.session.map(|id| short_session(&id).to_owned()), ..filter }
    }
}

pub fn run(notes: &Notebook, query: &str, wanted: Listing, out: &Out) -> Result<()> {
    let (query, filter) = (Query::parse(query)?, wanted.filters.into_filter());
    let catalog = notes.catalog()?;
    let request = Request {
        sort: wanted.sort,
        limit: wanted.limit,
        near: true,
        by: wanted.by,
        ..Request::new(&query, &filter)
    };
    let found = notes.search(&catalog, request)?;
    let query = Some(&query).filter(|query| !query.is_empty());
    if notes.is_agent() && query.is_some() {
        notes.count_found(found.hits.iter().map(|hit| hit.entry.name()));
    }
    let mut problems = super::problems(notes, &catalog);
    problems.extend(found.notice.clone());
    // The process ends next, and freeing a hundred thousand entries one by one takes a while.
    std::mem::forget(catalog);
    if out.json {
        return out.value(&crate::ops::Listing { problems, ..notes.listing(&found, query)? });
    }
    let folders = if wanted.format.is_some() {
        notes.folders().unwrap_or_default()
    } else {
        Folders::default()
    };
    let plain = wanted.format.is_none() && !wanted.null;
    let excerpts =
        if plain && query.is_some() { notes.excerpts(&found.hits, request) } else { Vec::new() };
    for (at, hit) in found.hits.iter().enumerate() {
        let entry = &hit.entry;
        let mut line = match &wanted.format {
            Some(format) => formatted(format, hit, &folders, notes),
            None if out.is_terminal() => {
                scrub(format!("{:14}  {:8}  {}", entry.name(), entry.kind(), described(entry)))
            }
            None => formatted("{id}\\t{title}", hit, &folders, notes),
        };
        let excerpt = excerpts.get(at).and_then(Option::as_ref);
        let detail = match (hit.rank.badge().filter(|_| plain), excerpt) {
            (Some(badge), _) => Some(crate::i18n::label("badge", badge)),
            (None, Some(excerpt)) if !excerpt.marks.is_empty() => {
                Some(excerpt.text.map(text::one_line))
            }
            _ => None,
        };
        if let Some(detail) = detail {
            line.push_literal(if out.is_terminal() { "\n    " } else { "\t" }).push(&detail);
        }
        out.text(line.push_literal(if wanted.null { "\0" } else { "\n" }))?;
    }
    if found.count > found.hits.len() {
        out.say(&t!("cli-more", shown = found.hits.len(), count = found.count));
    } else if found.count == 0 && out.is_terminal() {
        let narrowed = query.is_some() || !filter.conditions.is_empty();
        out.say(&t!(if narrowed { "cli-no-hits" } else { "cli-nothing" }));
    }
    problems.iter().for_each(|problem| out.say(problem));
    Ok(())
}

pub fn passages(
    notes: &Notebook,
    query: &str,
    wanted: Listing,
    budget: usize,
    out: &Out,
) -> Result<()> {
    let (query, filter) = (Query::parse(query)?, wanted.filters.into_filter());
    let request = Request {
        sort: wanted.sort,
        limit: wanted.limit,
        by: wanted.by,
        ..Request::new(&query, &filter)
    };
    let found = notes.passages(&notes.catalog()?, request, budget)?;
    if notes.is_agent() {
        notes.count_found(found.passages.iter().map(|passage| &*passage.id));
    }
    if out.json {
        return out.value(&found);
    }
    for passage in &found.passages {
        let names = [&passage.title, &passage.heading].into_iter().filter(|name| !name.is_empty());
        out.line(&t!(
            "passage-source",
            place = Masked::join(names, " › ").map(text::one_line),
            id = passage.id,
            first = passage.first_line,
            last = passage.last_line,
            revision = passage.revision
        ))?;
        out.line(&passage.text)?;
        out.line(&Masked::default())?;
    }
    if found.count > found.passages.len() {
        out.say(&t!("passages-more", shown = found.passages.len(), count = found.count));
    } else if found.count == 0 && out.is_terminal() {
        out.say(&t!("cli-no-hits"));
    }
    Ok(())
}

/// The title with the marks that the app gives it, and the tags.
fn described(entry: &Entry) -> String {
    let marks = [
        (Flag::Pinned, " ★"),
        (Flag::Convention, " ◆"),
        (Flag::Reference, " ◇"),
        (Flag::Sensitive, " ⊘"),
    ];
    let marks: String =
        marks.iter().filter(|(flag, _)| entry.is(*flag)).map(|(_, mark)| *mark).collect();
    let tags: String = entry.tags().map(|tag| format!(" #{tag}")).collect();
    text::one_line(&format!("{}{marks}{tags}", entry.title()))
}

/// Fills the format in one pass, so that braces in a title stay text.
fn formatted(format: &str, hit: &Hit, folders: &Folders, notes: &Notebook) -> Masked {
    let entry = &hit.entry;
    let field = |name: &str| {
        Some(match name {
            "id" => return Some(text::harmless(entry.name())),
            "path" => return Some(notes.path(entry.name()).display().to_string()),
            "title" => entry.title().to_owned(),
            "kind" => entry.kind().to_owned(),
            "status" => entry.status().to_owned(),
            "tags" => entry.tag_lines().replace('\n', ","),
            "folder" => folders
                .place_of(entry.folder())
                .map(|place| folders.path(place))
                .unwrap_or_default(),
            "updated" => time::format(entry.updated),
            "match" => hit.rank.badge().unwrap_or("exact").to_owned(),
            _ => return None,
        })
        .map(|value| text::one_line(&value))
    };
    let format = format.replace("\\t", "\t").replace("\\n", "\n");
    let mut parts = format.split('{');
    let mut line = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let filled = part.split_once('}').and_then(|(name, rest)| Some(field(name)? + rest));
        line += &filled.unwrap_or_else(|| format!("{{{part}"));
    }
    scrub(line)
}
