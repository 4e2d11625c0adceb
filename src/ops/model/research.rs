//! Research: sources become notes of evidence, and a synthesis cites only those.

use super::connect::passages;
use super::{Chosen, Proposal, Work};
use crate::error::{Error, Result};
use crate::history::plans::sha256;
use crate::llm::fetch::{Page, fetch, web_url};
use crate::note::links::{Target, links};
use crate::note::{Document, time};
use crate::ops::now;
use crate::secret::{Masked, Raw, scrub};
use crate::workflow::evidence::{cite, inert};
use crate::workflow::prompt::{numbered, parts, prompt, sections};
use crate::workflow::{covered, covered_title, reply};
use crate::{error, t, text};

const SOURCES_SOUGHT: usize = 5;
const MOST_FROM_NOTE: usize = 10;
/// Of a long page, this many questions' worth is read.
const MOST_PARTS: usize = 4;

struct Source {
    url: String,
    typed: bool,
    /// What the search said of it, which stands in if the page cannot be read.
    snippet: Option<Page>,
}

/// Each chosen note is a topic. With none, the questions are.
pub fn topics(chosen: &Chosen<'_>) -> Result<Vec<Vec<String>>> {
    let wrong = |cause| Err(error!(BadOption, cause = cause));
    if let Some(url) = chosen.options.urls.iter().find(|url| web_url(url).is_none()) {
        let shown = covered(Raw::new(url));
        return wrong(t!("option-bad-url", url = shown));
    }
    match chosen.names {
        Some(names) => Ok(names.iter().map(|name| vec![name.clone()]).collect()),
        None if chosen.options.questions.is_empty() && chosen.options.urls.is_empty() => {
            wrong(t!("option-needs-question", workflow = "research"))
        }
        None => Ok(vec![Vec::new()]),
    }
}

/// The addresses that were given, else those in the note, else what DSH's search finds.
fn sources(work: &Work<'_>, note: Option<&Document>, question: &Masked) -> Result<Vec<Source>> {
    let source = |url: String, typed| Source { url, typed, snippet: None };
    let typed = work.job.order.session.is_none();
    let mut found: Vec<_> =
        work.options.urls.iter().map(|url| source(url.clone(), typed)).collect();
    if let Some(note) = note.filter(|_| found.is_empty()) {
        // An agent or a pasted page may have written these.
        let addresses = links(Raw::new(&covered(note.body()))).into_iter().filter_map(|link| {
            match link.target {
                Target::Address(url) if web_url(&url).is_some() && !url.contains('*') => Some(url),
                _ => None,
            }
        });
        found.extend(addresses.take(MOST_FROM_NOTE).map(|url| source(url, false)));
    }
    if !found.is_empty() {
        return Ok(found);
    }
    let bridge = work
        .notes
        .dsh
        .bridge()
        .ok_or_else(|| error!(NoDiscovery, cause = t!("discovery-no-dsh")))?;
    let unavailable = |error: Error| {
        let cause = error.detail("cause").cloned().unwrap_or_else(|| error.message());
        error!(NoDiscovery, cause = t!("discovery-refused", cause = cause))
    };
    let hits = bridge.search(question, SOURCES_SOUGHT, &|| work.control.is_cancelled());
    let hits = hits.map_err(unavailable)?.ok_or_else(|| error!(JobCancelled))?;
    let hits =
        hits.into_iter().filter_map(|hit| Some((web_url(&hit.url)?, hit))).take(SOURCES_SOUGHT);
    let sources = hits.map(|(url, hit)| Source {
        snippet: hit.snippet.map(|snippet| Page {
            url: scrub(&url),
            title: scrub(hit.title.unwrap_or_else(|| url.to_string())),
            digest: sha256(snippet.as_bytes()),
            text: scrub(snippet),
        }),
        ..source(url.into(), false)
    });
    Ok(sources.collect())
}

struct Evidence {
    page: Page,
    is_snippet: bool,
    read_at: i64,
    passages: Vec<Masked>,
}

/// `None`, with a remark, if the source gives nothing.
fn gather(
    work: &Work<'_>,
    source: Source,
    questions: &[Masked],
    proposal: &mut Proposal,
) -> Result<Option<Evidence>> {
    let Source { url, typed, snippet } = source;
    let fetched = work.control.wait_for(move || fetch(&url, typed))?;
    let fetched = fetched.inspect_err(|error| proposal.remark(error.message())).ok();
    let is_snippet = fetched.is_none();
    let Some(page) = fetched.or(snippet) else { return Ok(None) };
    let (read_at, mut text) =
        (now(), parts(&covered(Raw::new(&page.text)), work.most_characters()));
    text.retain(|part| !part.trim().is_empty());
    if text.len() > MOST_PARTS {
        text.truncate(MOST_PARTS);
        proposal.remark(t!("remark-page-long", url = page.url));
    }
    let (found, made_up) = passages(work, questions, &text)?;
    if made_up > 0 {
        proposal.remark(t!("remark-made-up", count = made_up));
    }
    let mut passages = found.concat();
    passages.dedup();
    if passages.is_empty() {
        proposal.remark(t!("remark-page-silent", url = page.url));
        return Ok(None);
    }
    Ok(Some(Evidence { page, is_snippet, read_at, passages }))
}

impl Evidence {
    fn title(&self) -> Masked {
        self.page.title.map(|title| text::clip(&text::one_line(title), 80).into_owned())
    }

    fn body(&self) -> String {
        let facts = t!(
            if self.is_snippet { "evidence-snippet" } else { "evidence-page" },
            time = time::format(self.read_at),
            digest = self.page.digest
        );
        let quotes = self.passages.iter().map(|passage| format!("\n> {}\n", inert(passage)));
        let quotes: String = quotes.collect();
        format!("<{}>\n\n{facts}\n\n## {}\n{quotes}", self.page.url, t!("heading-passages"))
    }
}

/// An address may carry a token.
fn mark_if_credential(note: &mut Document, addresses: &str) {
    if Raw::new(addresses).holds_credential() {
        note.set_flag(crate::note::Key::Sensitive, true);
    }
}

pub fn research(work: &Work<'_>, notes: &[Document]) -> Result<Proposal> {
    let (note, mut questions, mut proposal) =
        (notes.first(), work.questions(), Proposal::default());
    if questions.is_empty() {
        questions.push(note.map_or_else(|| t!("research-default-question"), covered_title));
    }
    let mut evidence: Vec<Evidence> = Vec::new();
    for source in sources(work, note, &Masked::join(&questions, " "))? {
        let found = gather(work, source, &questions, &mut proposal)?;
        evidence
            .extend(found.filter(|new| evidence.iter().all(|old| old.page.url != new.page.url)));
    }
    if evidence.is_empty() {
        work.forget_replies();
        return Err(error!(NoEvidence, cause = Masked::join(&proposal.remarks, " ")));
    }
    let asked_about = note.is_some() || !work.options.questions.is_empty();
    let topic = if asked_about { questions[0].clone() } else { evidence[0].title() };
    let title = t!("research-title", topic = text::clip(&text::one_line(&topic), 80));
    let synthesis = proposal.create(work.notes, note, Raw::new(&title))?.clone();
    let (mut ids, mut shown, mut list) = (Vec::new(), Vec::new(), String::new());
    for (item, number) in evidence.iter().zip(1..) {
        let new = proposal.create(work.notes, note, Raw::new(&item.title()))?;
        new.set_kind("link", "")?;
        new.set_tags(&[t!("tag-evidence").to_string()])?;
        new.append(Raw::new(&item.body()));
        mark_if_credential(new, &item.page.url);
        list += &format!("{number}. [[{}]] <{}>\n", new.name(), item.page.url);
        ids.push(new.name().to_owned());
        let lead = covered(Raw::new(&format!("[{number}] {} <{}>", item.title(), item.page.url)));
        shown.push(sections(&[(
            "source",
            &Masked::join([&lead].into_iter().chain(&item.passages), "\n\n"),
        )]));
    }
    let shown = Masked::join(&shown, "\n\n");
    let task =
        sections(&[("questions", &numbered(&questions)), ("instruction", &work.instruction())]);
    let said = work.ask(&prompt!("research"), &Masked::join([&task, &shown], "\n\n"))?;
    let text =
        cite(reply::body(&said, "")?, &Vec::from_iter(ids.iter().map(String::as_str)), &shown)?;
    let written = proposal.edit(&synthesis);
    written.append(Raw::new(&text));
    crate::workflow::linking::add_paragraph(
        written,
        &format!("## {}\n\n{list}", t!("heading-sources")),
    );
    mark_if_credential(written, &list);
    written.set_tags(&[t!("tag-research").to_string()])?;
    Ok(proposal)
}
