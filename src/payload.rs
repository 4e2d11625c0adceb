//! The text that an agent gets, in the plugin's layout.
//!
//! DSH appends a whole new copy to the conversation whenever this text changes, so it holds
//! nothing that changes by itself: no clock, and counts of other notes only from [`Figures`].

use serde::{Deserialize, Serialize};

use crate::note::mounts::{Mount, mount_text};
use crate::note::{Document, Key, Role};
use crate::secret::{Mask, Masked, scrub, span_count};
use crate::{outbound, t, text};

/// The plugin cuts a payload at this many UTF-16 code units. We never cut.
const PLUGIN_LIMIT: usize = 4000;
/// How many of the notes that were left out a warning names.
const NAMED: usize = 5;

outbound! {
    #[derive(Default)]
    pub struct Payload {
        #[serde(rename = "payload")]
        pub text: Masked,
        /// In UTF-16 code units, like the budget.
        pub length: usize,
        pub conventions: Vec<Masked>,
        pub references: Vec<Masked>,
        /// References that the budget left out.
        pub dropped: Vec<Masked>,
        /// An estimate for the whole text.
        pub tokens: usize,
        pub budget: Option<usize>,
        /// Each note's part, in order, followed by those that were left out.
        pub notes: Vec<Part>,
        /// How many open dispatches it names.
        pub dispatches: usize,
        /// One of them is waiting for the session to be active.
        #[serde(skip)]
        pub held: bool,
    }

    pub struct Part {
        pub id: Masked,
        pub title: Masked,
        pub role: Masked,
        pub characters: usize,
        pub tokens: usize,
        pub dropped: bool,
    }
}

/// What the payload says about notes that are not in it. A snapshot, taken at most once a day.
#[derive(Default, Serialize, Deserialize)]
pub struct Figures {
    pub at: i64,
    pub logs: usize,
    /// How many of the week's logs cite each note, most cited first.
    pub cited: Vec<(String, usize)>,
    /// References that nothing links to.
    pub unlinked: Vec<String>,
}

/// A rough count: three tokens for ten ASCII characters, and six for ten others.
pub fn tokens(text: &str) -> usize {
    text.chars().map(|c| if c.is_ascii() { 3 } else { 6 }).sum::<usize>().div_ceil(10)
}

impl Part {
    fn new(id: &str, title: Masked, role: Role, text: &str) -> Self {
        Self {
            id: scrub(id),
            title: title.map(text::one_line),
            role: Masked::literal(role.name()),
            characters: text::utf16_len(text),
            tokens: tokens(text),
            dropped: false,
        }
    }
}

impl Payload {
    /// What the user should know and the agent need not.
    pub fn warnings(&self) -> Vec<Masked> {
        let long = (self.length > PLUGIN_LIMIT)
            .then(|| t!("payload-long", length = self.length, limit = PLUGIN_LIMIT));
        self.overflow().into_iter().chain(long).collect()
    }

    /// What the budget has left out, and whether the conventions alone are over it.
    pub fn overflow(&self) -> Vec<Masked> {
        let dropped = self.notes.iter().filter(|part| part.dropped);
        let mut names: Vec<String> = (dropped.take(NAMED))
            .map(|part| format!("{} ({})", text::clip(&part.title, 24), part.id))
            .collect();
        let more = self.dropped.len() - names.len();
        names.extend((more > 0).then(|| t!("payload-more", count = more).to_string()));
        let dropped = (!names.is_empty()).then(|| t!("payload-dropped", ids = names.join(", ")));
        let conventions = self.notes.iter().take(self.conventions.len());
        let length: usize = conventions.map(|part| part.characters).sum();
        let over = self.budget.filter(|&budget| length > budget);
        let over = over.map(|budget| t!("payload-over", length = length, budget = budget));
        dropped.into_iter().chain(over).collect()
    }

    /// How many notes it holds and how large it is, in one line.
    pub fn summary(&self) -> Masked {
        let budget = self.budget.map(|budget| format!("/{budget}")).unwrap_or_default();
        t!(
            "payload-summary",
            count = self.conventions.len() + self.references.len(),
            length = format!("{}{budget}", self.length),
            tokens = self.tokens
        )
    }
}

/// Notes as they are pasted into a chat, each with the id by which the agent can fetch it again.
pub fn mention(notes: &[Document]) -> Masked {
    let one = |note: &Document| {
        let mut text = scrub(format!("[[{}]] ", note.name()));
        text.push(&note.masked_title().map(text::one_line));
        text.push_literal("\n\n").push(&note.masked_body());
        text.map(|text| text::harmless(text.trim_end()))
    };
    Masked::join(&Vec::from_iter(notes.iter().map(one)), "\n\n---\n\n")
}

pub struct Sources<'a> {
    /// The injected notes in scope, most recently updated first.
    pub notes: &'a [&'a Document],
    pub mounts: &'a [Mount<'a>],
    /// Mounts whose note does not exist. They follow the others, but never go in alone.
    pub orphans: &'a [&'a Mount<'a>],
    pub budget: Option<usize>,
    pub assets: Masked,
    pub figures: &'a Figures,
    /// A line for each of the session's open dispatches. The budget never drops one.
    pub dispatches: &'a [Masked],
}

/// Empty if there are none.
fn open_dispatches(lines: &[Masked]) -> Masked {
    let heading =
        Masked::literal("已派发给本会话、尚未结束的待办（正文见派发消息，或用 note_get 读取）：");
    Masked::join([&heading].into_iter().filter(|_| !lines.is_empty()).chain(lines), "\n")
}

pub fn build(sources: &Sources<'_>) -> Payload {
    let (tasks, dispatches) = (open_dispatches(sources.dispatches), sources.dispatches.len());
    if sources.notes.is_empty() {
        let (length, tokens) = (text::utf16_len(&tasks), tokens(&tasks));
        return Payload {
            text: tasks,
            length,
            tokens,
            dispatches,
            budget: sources.budget,
            ..Payload::default()
        };
    }
    let (conventions, references): (Vec<&Document>, Vec<&Document>) =
        sources.notes.iter().partition(|note| note.role() == Role::Convention);
    let orphans = sources.orphans.iter().map(|mount| {
        let mask = Mask { id: mount.id, sensitive: true };
        line(mask, mask.text(mount.when().borrowed()), mount.text.owned())
    });
    let mut lines: Vec<(Part, Masked)> =
        references.iter().map(|note| reference(note, sources.mounts)).chain(orphans).collect();

    let mut text = Masked::literal("以下是注入的上下文笔记（与当前任务无关时忽略）：");
    let mut parts = Vec::new();
    if !conventions.is_empty() {
        text.push_literal("\n\n用户约定（须遵守）：");
        for note in &conventions {
            let title = note.masked_title();
            let entry = convention(note, &title);
            text.push_literal("\n\n").push(&entry);
            parts.push(Part::new(note.name(), title, Role::Convention, &entry));
        }
    }
    let opening = "\n\n本地笔记库目录（与本任务相关时用 note_get 拉全文，更多用 note_search）：\n";
    let fetching = "\n\n以上条目只是线索：用 note_get 按 id 读取全文。";
    let mut closing = match sources.figures.logs {
        0 => Masked::default(),
        logs => scrub(format!("\n另有约 {logs} 篇工作日志未列出，可用 note_search 查找。")),
    };
    closing.push_literal("\n规划之前，先读与任务相关的笔记。");
    let mut used: usize =
        [&text, opening, fetching, &closing, &tasks].into_iter().map(text::utf16_len).sum();
    let fitting = lines.iter().take_while(|(part, _)| {
        used += 1 + part.characters;
        sources.budget.is_none_or(|budget| used <= budget)
    });
    let dropped = lines.split_off(fitting.count());
    if !lines.is_empty() || sources.figures.logs > 0 {
        text.push_literal(opening);
        for (_, line) in &lines {
            text.push_literal("\n").push(line);
        }
        text.push_literal(if lines.is_empty() { "" } else { fetching }).push(&closing);
    }
    let ids = |lines: &[(Part, Masked)]| lines.iter().map(|(part, _)| part.id.clone()).collect();
    let shown: Vec<Masked> = ids(&lines);
    text.push(&usage_line(sources.figures, &shown));

    let count = |test: fn(&Document) -> bool| conventions.iter().filter(|note| test(note)).count();
    for (number, notice) in [
        (dropped.len(), " 条目录因预算未列出，可用 note_search 查找）"),
        (count(|note| note.flag(Key::Sensitive)), " 条约定标记为敏感，其中的值已打码）"),
        (count(|note| span_count(note.body()) > 0), " 条约定含机密区，内容已隐藏）"),
    ] {
        if number > 0 {
            text.push_literal("\n\n（").push(&scrub(number)).push_literal(notice);
        }
    }
    if count(|note| note.masked_body().contains("](assets/")) > 0 {
        text.push_literal("\n\n（约定中的图片以 base64 文本存放在 ")
            .push(&sources.assets)
            .push_literal("）");
    }
    if dispatches > 0 {
        text.push_literal("\n\n").push(&tasks);
    }
    let left_out = ids(&dropped);
    parts.extend(lines.into_iter().map(|(part, _)| part));
    parts.extend(dropped.into_iter().map(|(part, _)| Part { dropped: true, ..part }));
    Payload {
        length: text::utf16_len(&text),
        tokens: tokens(&text),
        text,
        conventions: conventions.iter().map(|note| scrub(note.name())).collect(),
        references: shown,
        dropped: left_out,
        budget: sources.budget,
        notes: parts,
        dispatches,
        held: false,
    }
}

/// Of the references that are `shown`, the three that logs cite most and one that nothing links to.
fn usage_line(figures: &Figures, shown: &[Masked]) -> Masked {
    let is_shown = |id: &str| shown.iter().any(|shown| **shown == *id);
    let cited: Vec<String> = (figures.cited.iter().filter(|(id, _)| is_shown(id)).take(3))
        .map(|(id, count)| format!("{id}×{count}"))
        .collect();
    let cited = (!cited.is_empty()).then(|| format!("本周引用：{}", cited.join("、")));
    let unlinked =
        figures.unlinked.iter().find(|id| is_shown(id)).map(|id| format!("零引用候选：{id}"));
    let line = Vec::from_iter(cited.into_iter().chain(unlinked)).join("｜");
    if line.is_empty() {
        return Masked::default();
    }
    scrub(format!("\n\n（{}）", text::utf16_prefix(&line, 198)))
}

/// Every line of the body is indented, so that none can pass for the start of another entry.
fn convention(note: &Document, title: &Masked) -> Masked {
    let mut entry = scrub(format!("- [{}] ", note.name())).map(|id| text::with_line_ends(id, " "));
    entry.push(&title.map(text::one_line));
    if !note.body().is_blank() {
        entry
            .push_literal("\n  ")
            .push(&note.masked_body().map(|body| text::with_line_ends(body.trim(), "\n  ")));
    }
    entry
}

/// A reference that has lost its line in the index is described by its title.
fn reference(note: &Document, mounts: &[Mount<'_>]) -> (Part, Masked) {
    let by_id = |id: &str| mounts.iter().find(|mount| mount.id == id);
    let mount = by_id(note.name()).or_else(|| by_id(&note.other_id()?));
    line(
        note.mask(),
        note.masked_title(),
        mount.map_or_else(|| mount_text(note.title().borrowed()), |mount| mount.text.owned()),
    )
}

fn line(mask: Mask<'_>, title: Masked, says: crate::secret::Raw) -> (Part, Masked) {
    let mut line = scrub(format!("- [[{}]] ", mask.id));
    line.push(&mask.text(says.borrowed()));
    let line = line.map(text::one_line);
    (Part::new(mask.id, title, Role::Reference, &line), line)
}
