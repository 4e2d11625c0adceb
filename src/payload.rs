//! The text that an agent gets, in the plugin's layout.
//!
//! DSH appends a whole new copy to the conversation whenever this text changes, so it holds
//! nothing that changes by itself: no clock, no counts of other notes.

use crate::note::mounts::{Mount, mount_text};
use crate::note::{Document, Key, Role};
use crate::secret::{Mask, Masked, scrub, span_count};
use crate::{outbound, t, text};

/// The plugin cuts a payload at this many UTF-16 code units. We never cut.
const PLUGIN_LIMIT: usize = 4000;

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
    }
}

impl Payload {
    /// What the user should know and the agent need not.
    pub fn warnings(&self) -> Vec<Masked> {
        let dropped = (!self.dropped.is_empty()).then(|| {
            t!(
                "payload-dropped",
                count = self.dropped.len(),
                ids = Masked::join(&self.dropped, ", ")
            )
        });
        let long = (self.length > PLUGIN_LIMIT)
            .then(|| t!("payload-long", length = self.length, limit = PLUGIN_LIMIT));
        dropped.into_iter().chain(long).collect()
    }
}

pub struct Sources<'a> {
    /// The injected notes in scope, most recently updated first.
    pub notes: &'a [Document],
    pub mounts: &'a [Mount<'a>],
    /// Mounts whose note does not exist. They follow the others, but never go in alone.
    pub orphans: &'a [&'a Mount<'a>],
    pub budget: Option<usize>,
    pub assets: Masked,
}

pub fn build(sources: &Sources<'_>) -> Payload {
    if sources.notes.is_empty() {
        return Payload::default();
    }
    let (conventions, references): (Vec<&Document>, Vec<&Document>) =
        sources.notes.iter().partition(|note| note.role() == Role::Convention);
    let orphans = sources
        .orphans
        .iter()
        .map(|mount| line(Mask { id: mount.id, sensitive: true }, mount.text.owned()));
    let mut lines: Vec<(Masked, Masked)> =
        references.iter().map(|note| reference(note, sources.mounts)).chain(orphans).collect();

    let mut text = Masked::literal("以下是注入的上下文笔记（与当前任务无关时忽略）：");
    if !conventions.is_empty() {
        text.push_literal("\n\n用户约定（须遵守）：");
        for note in &conventions {
            text.push_literal("\n\n").push(&convention(note));
        }
    }
    let opening = "\n\n本地笔记库目录（与本任务相关时用 note_get 拉全文，更多用 note_search）：\n";
    let closing =
        "\n\n以上条目只是线索：用 note_get 按 id 读取全文。\n规划之前，先读与任务相关的笔记。";
    let mut used: usize = [&text, opening, closing].into_iter().map(text::utf16_len).sum();
    let fitting = lines.iter().take_while(|(_, line)| {
        used += 1 + text::utf16_len(line);
        sources.budget.is_none_or(|budget| used <= budget)
    });
    let dropped = lines.split_off(fitting.count());
    if !lines.is_empty() {
        text.push_literal(opening);
        for (_, line) in &lines {
            text.push_literal("\n").push(line);
        }
        text.push_literal(closing);
    }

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
    let ids = |lines: Vec<(Masked, Masked)>| lines.into_iter().map(|(id, _)| id).collect();
    Payload {
        length: text::utf16_len(&text),
        text,
        conventions: conventions.iter().map(|note| scrub(note.name())).collect(),
        references: ids(lines),
        dropped: ids(dropped),
    }
}

/// Every line of the body is indented, so that none can pass for the start of another entry.
fn convention(note: &Document) -> Masked {
    let mut entry = scrub(format!("- [{}] ", note.name())).map(|id| text::with_line_ends(id, " "));
    entry.push(&note.masked_title().map(text::one_line));
    if !note.body().is_blank() {
        entry
            .push_literal("\n  ")
            .push(&note.masked_body().map(|body| text::with_line_ends(body.trim(), "\n  ")));
    }
    entry
}

/// A reference that has lost its line in the index is described by its title.
fn reference(note: &Document, mounts: &[Mount<'_>]) -> (Masked, Masked) {
    let by_id = |id: &str| mounts.iter().find(|mount| mount.id == id);
    let mount = by_id(note.name()).or_else(|| by_id(&note.other_id()?));
    line(
        note.mask(),
        mount.map_or_else(|| mount_text(note.title().borrowed()), |mount| mount.text.owned()),
    )
}

fn line(mask: Mask<'_>, says: crate::secret::Raw) -> (Masked, Masked) {
    let mut line = scrub(format!("- [[{}]] ", mask.id));
    line.push(&mask.text(says.borrowed()));
    (scrub(mask.id), line.map(text::one_line))
}
