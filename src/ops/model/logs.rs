//! Summaries of the work logs of past weeks and months. The logs themselves stay as they are.

use std::collections::BTreeMap;

use chrono::{Local, NaiveDate};

use super::names::link_name;
use super::{Chosen, Options, Proposal, Work};
use crate::error::Result;
use crate::i18n::Language;
use crate::note::{Document, Key, time};
use crate::secret::{Masked, Raw, scrub};
use crate::workflow::prompt::{parts, prompt, sections};
use crate::workflow::{covered, covered_title, reply};
use crate::{error, t};

fn day(log: &Document) -> Option<NaiveDate> {
    let created = || time::local(log.time(Key::CreatedAt)?, "%Y-%m-%d").parse().ok();
    log.get(Key::LogDate).parse().ok().or_else(created)
}

fn period(day: NaiveDate, options: &Options) -> String {
    day.format(if options.to.as_deref() == Some("month") { "%Y-%m" } else { "%G-W%V" }).to_string()
}

fn title(language: Language, log: &Document, options: &Options) -> Masked {
    let parts = [
        language.lookup("summary-title", &[]),
        Some(covered(Raw::new(&log.get(Key::Workspace)))).filter(|name| !name.is_empty()),
        day(log).map(|day| scrub(period(day, options))),
    ];
    Masked::join(parts.iter().flatten(), " · ")
}

/// The logs of each workspace and past period that has no summary yet. A run log is not a work log.
pub fn groups(&Chosen { notes, catalog, names, options }: &Chosen<'_>) -> Result<Vec<Vec<String>>> {
    let names =
        names.map(|names| names.iter().map(String::as_str).collect::<foldhash::HashSet<_>>());
    let logs = notes.read_newest_first(catalog, |entry| {
        entry.kind() == "log" && names.as_ref().is_none_or(|names| names.contains(entry.name()))
    });
    let titles: foldhash::HashSet<&str> = catalog.own().map(|entry| entry.title()).collect();
    let current = period(Local::now().date_naive(), options);
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for log in logs.iter().filter(|log| !log.flag(Key::Deleted) && log.get(Key::RefNote).is_empty())
    {
        let summarised = [Language::English, Language::Chinese]
            .into_iter()
            .any(|language| titles.contains(&*title(language, log, options)));
        if let Some(day) = day(log).filter(|&day| period(day, options) < current && !summarised) {
            let key = (period(day, options), log.get(Key::Workspace));
            groups.entry(key).or_default().push((day, log.name().to_owned()));
        }
    }
    let in_order = |mut logs: Vec<(NaiveDate, String)>| {
        logs.sort();
        logs.into_iter().map(|(_, name)| name).collect()
    };
    Ok(groups.into_values().map(in_order).collect())
}

pub fn summarise(work: &Work<'_>, logs: &[Document]) -> Result<Proposal> {
    let dated = |log: &Document| day(log).map(|day| day.to_string()).unwrap_or_default();
    let entry = |log: &Document| {
        covered(log.body()).map(|text| format!("# {} {}\n\n{text}", dated(log), covered_title(log)))
    };
    let mut text = Masked::join(&logs.iter().map(entry).collect::<Vec<_>>(), "\n\n");
    let template = covered(work.notes.template("log")?.borrowed());
    // What does not fit one question is summarised in parts, and then the parts' summaries are.
    loop {
        let summary = |part: &Masked| {
            let asked =
                [("instruction", &work.instruction()), ("template", &template), ("logs", part)];
            Ok(scrub(reply::body(&work.ask(&prompt!("logs"), &sections(&asked))?, part)?))
        };
        let summaries =
            parts(&text, work.most_characters()).iter().map(summary).collect::<Result<Vec<_>>>()?;
        let longer = std::mem::replace(&mut text, Masked::join(&summaries, "\n\n"));
        if summaries.len() == 1 {
            break;
        }
        if text.len() > longer.len() * 3 / 4 {
            return Err(error!(ModelReply));
        }
    }
    let mut proposal = Proposal::default();
    let title = title(Language::current(), &logs[0], work.options);
    let new = proposal.create(work.notes, Some(&logs[0]), Raw::new(&title))?;
    new.set_flag(Key::Sensitive, logs.iter().any(|log| log.mask().sensitive));
    new.set_tags(&[t!("tag-summary").to_string()])?;
    let line = |log| format!("- {} [[{}]]\n", dated(log), link_name(work.catalog, log, &[]));
    let sources: String = logs.iter().map(line).collect();
    new.append(Raw::new(&format!("{text}\n\n## {}\n\n{sources}", t!("heading-logs"))));
    Ok(proposal)
}
