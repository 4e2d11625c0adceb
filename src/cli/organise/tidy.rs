//! `trash`, `purge`, `archive` and `suggest`.

use shell_words::quote;

use super::{Out, batch, require_yes, tell, with_progress};
use crate::error::Result;
use crate::note::time;
use crate::ops::organise::{Class, Finding, Group, MergePreview};
use crate::ops::{Catalog, Change, Entry, Notebook};
use crate::secret::{Masked, Raw, scrub};
use crate::{outbound, t, text};

#[derive(clap::Args)]
pub struct Purge {
    /// Ids, unique id prefixes or exact titles
    #[arg(required_unless_present = "all")]
    notes: Vec<String>,
    /// Empty the trash
    #[arg(long, conflicts_with = "notes")]
    all: bool,
}

#[derive(clap::Args)]
pub struct Archive {
    /// Ids, unique id prefixes or exact titles
    notes: Vec<String>,
    /// The result's title [default: the last note's topic or title]
    #[arg(long, requires = "notes", allow_hyphen_values = true)]
    title: Option<String>,
    /// Print what would be made, and change nothing
    #[arg(long, visible_alias = "dry-run")]
    preview: bool,
    /// Take the last merge back
    #[arg(long, conflicts_with_all = ["notes", "preview"])]
    undo: bool,
}

#[derive(clap::Args)]
pub struct Suggest {
    /// Only this class; may be repeated
    #[arg(long, value_parser = Class::ALL.map(Class::name))]
    class: Vec<String>,
    /// How many to print of each class; 0 for all
    #[arg(long, default_value_t = 20, value_name = "N")]
    limit: usize,
    /// Date these notes today, so that they no longer count as stale
    #[arg(long, value_name = "NOTE", num_args = 1.., conflicts_with_all = ["class", "limit"])]
    keep: Vec<String>,
}

outbound! {
    struct Trash { count: usize, notes: Vec<Trashed> }
    struct Trashed { id: Masked, title: Masked, updated_at: Masked, preview: Masked }
    struct Previews { count: usize, groups: Vec<MergePreview> }
    struct Suggested { count: usize, classes: Vec<OfClass> }
    struct OfClass { class: Masked, count: usize, suggestions: Vec<Row> }
    struct Row {
        ids: Vec<Masked>,
        title: Masked,
        reason: Masked,
        #[serde(skip_serializing_if = "Option::is_none")]
        link: Option<Masked>,
        command: Masked,
    }
}

fn trashed_names(catalog: &Catalog) -> Vec<String> {
    catalog.trash().iter().map(|entry| entry.name().to_owned()).collect()
}

pub fn trash(restore: bool, notes: &Notebook, out: &Out) -> Result<()> {
    let catalog = notes.catalog()?;
    if restore {
        let back = Change { trashed: Some(false), ..Change::default() };
        return batch(notes, out, || notes.change_notes(&trashed_names(&catalog), &back)).map(drop);
    }
    let entries: Vec<Entry> = catalog.trash().into_iter().cloned().collect();
    let row = |(entry, text): (&Entry, Masked)| Trashed {
        id: scrub(entry.name()),
        title: scrub(entry.title()),
        updated_at: scrub(time::format(entry.updated)),
        preview: text.map(|text| text::clip(&text::one_line(text), 72).into_owned()),
    };
    let rows: Vec<Trashed> = entries.iter().zip(notes.card_texts(&entries)).map(row).collect();
    if out.json {
        return out.value(&Trash { count: rows.len(), notes: rows });
    }
    for Trashed { id, title, preview, .. } in &rows {
        let mut line = Masked::join([id, &title.map(text::one_line)], "\t");
        if !preview.is_empty() {
            line.push_literal(if out.is_terminal() { "\n    " } else { "\t" }).push(preview);
        }
        out.line(&line)?;
    }
    if out.is_terminal() {
        out.say(&t!(if rows.is_empty() { "trash-is-empty" } else { "cli-trash-next" }));
    }
    Ok(())
}

pub fn purge(wanted: Purge, notes: &Notebook, out: &Out) -> Result<()> {
    let mut names = match wanted.all {
        true => trashed_names(&notes.catalog()?),
        false => notes.names(&wanted.notes, true)?,
    };
    names.sort();
    names.dedup();
    notes.check_purge(&names)?;
    if let Some(first) = names.first() {
        let title = notes.read(first)?.masked_title().map(text::one_line);
        require_yes(&t!("purge-question", count = names.len(), title = title), out)?;
    }
    let purged = with_progress(notes, |report| notes.purge(&names, report))?;
    if out.json {
        return out.value(&purged);
    }
    out.say(&purged.message);
    Ok(())
}

pub fn archive(wanted: Archive, notes: &Notebook, out: &Out) -> Result<()> {
    if wanted.undo {
        return batch(notes, out, || notes.undo_archive()).map(drop);
    }
    let groups = match &wanted.notes[..] {
        [] => notes.default_archive_groups(&notes.catalog()?),
        named => {
            vec![Group { members: notes.live_names(named)?, title: wanted.title.map(Raw::from) }]
        }
    };
    if groups.is_empty() && !out.json {
        out.say(&t!("merge-no-captures"));
        return Ok(());
    }
    let previews = notes.archive_preview(&groups)?;
    previews.iter().flat_map(|preview| &preview.warnings).for_each(|warning| out.say(warning));
    if wanted.preview && out.json {
        return out.value(&Previews { count: previews.len(), groups: previews });
    } else if wanted.preview {
        return previews.iter().try_for_each(|MergePreview { title, member_ids, body, .. }| {
            out.line(&title.map(|title| format!("# {}\n", text::one_line(title))))?;
            out.line(&t!("merge-from", ids = Masked::join(member_ids, " ")))?;
            out.line(&body.map(|body| format!("\n{body}")))
        });
    }
    let archived = with_progress(notes, |_| notes.archive(&groups))?;
    if out.json {
        return out.value(&archived);
    }
    archived.merged_ids.iter().try_for_each(|id| out.line(id))?;
    tell(&archived.message, archived.plan.as_ref(), out);
    Ok(())
}

fn row(finding: &Finding) -> Row {
    let ids = Vec::from_iter(finding.notes.iter().map(|entry| quote(entry.name()))).join(" ");
    let dashed = finding.notes.iter().any(|entry| entry.name().starts_with('-'));
    let ids = if dashed { format!("-- {ids}") } else { ids };
    let command = match finding.class {
        Class::Captures => format!("archive {ids}"),
        Class::Logs => format!("archive --title {} {ids}", quote(&finding.title())),
        Class::DeadLinks => format!("edit {ids}"),
        Class::Stale if finding.is_in_use() => format!("suggest --keep {ids}"),
        Class::Hot => format!("inject {ids} reference"),
        Class::Unused => format!("inject {ids} off"),
        Class::Orphans | Class::Stale => format!("rm {ids}"),
    };
    Row {
        ids: finding.notes.iter().map(|entry| scrub(entry.name())).collect(),
        title: finding.title(),
        reason: finding.reason(),
        link: finding.text.clone().filter(|_| finding.class == Class::DeadLinks),
        command: scrub(format!("dsh-notes {command}")),
    }
}

pub fn suggest(wanted: Suggest, notes: &Notebook, out: &Out) -> Result<()> {
    if !wanted.keep.is_empty() {
        return batch(notes, out, || notes.keep_current(&notes.live_names(&wanted.keep)?))
            .map(drop);
    }
    let catalog = notes.catalog()?;
    let all = with_progress(notes, |report| notes.suggest(&catalog, report));
    let most = if wanted.limit == 0 { usize::MAX } else { wanted.limit };
    let is_wanted =
        |class: &Class| wanted.class.is_empty() || wanted.class.iter().any(|it| it == class.name());
    let of_class = |class: Class| OfClass {
        class: Masked::literal(class.name()),
        count: all.of(class).len(),
        suggestions: all.of(class).iter().take(most).map(row).collect(),
    };
    let classes: Vec<OfClass> = Class::ALL.into_iter().filter(is_wanted).map(of_class).collect();
    let count = classes.iter().map(|class| class.count).sum();
    if out.json {
        return out.value(&Suggested { count, classes });
    }
    for OfClass { class, count, suggestions } in classes.iter().filter(|class| class.count > 0) {
        out.line(&scrub(format!("{} ({count})", crate::i18n::label("suggest", class))))?;
        for Row { title, reason, command, .. } in suggestions {
            out.line(&scrub(format!("  {title}\n    {reason}\n    $ {command}")))?;
        }
        if *count > suggestions.len() {
            out.line(&t!("cli-suggest-more", count = count - suggestions.len(), class = class))?;
        }
    }
    if count == 0 {
        out.say(&t!("suggest-none"));
    }
    Ok(())
}
