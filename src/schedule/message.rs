//! The message that a dispatch sends.

use crate::secret::Masked;
use crate::t;

/// In characters. Only context is cut to fit it, so a long task goes over.
pub const LIMIT: usize = 8000;
/// The most that one message takes of a digest.
const DIGEST_LINE: usize = 600;

#[derive(Clone, Default)]
pub struct Parts {
    pub id: Masked,
    pub title: Masked,
    pub task: Masked,
    /// How many secret spans the task's text leaves out.
    pub spans: usize,
    pub instruction: Masked,
    pub scheduled: bool,
    /// Where images are, if the task has one.
    pub assets: Option<Masked>,
    /// What was captured with a quote.
    pub context: Masked,
    /// It opens a session, which knows nothing else.
    pub opening: bool,
    /// The origin session's messages, oldest first.
    pub digest: Vec<Masked>,
    pub status: Masked,
}

#[derive(Clone)]
pub struct Message {
    pub text: Masked,
    /// What was left out, as the text itself says it.
    pub trimmed: Vec<Masked>,
}

fn length(text: &str) -> usize {
    text.chars().count()
}

fn start_of(text: &Masked, characters: usize) -> Masked {
    text.map(|text| text.chars().take(characters).collect())
}

/// A message as a digest has it. Its lines are indented, so that none can pass for another speaker.
pub fn digest_line(speaker: &Masked, said: &Masked) -> Masked {
    let mut line = Masked::literal("- ");
    let start =
        start_of(said, DIGEST_LINE).map(|said| crate::text::with_line_ends(said.trim(), "\n  "));
    line.push(speaker).push(&start).push_literal(if length(said) > DIGEST_LINE {
        " […]"
    } else {
        ""
    });
    line
}

impl Parts {
    fn text(&self, trimmed: &[Masked]) -> Masked {
        let section = |heading: Masked, text: &Masked| {
            (!text.is_empty()).then(|| Masked::join([&heading, text], "\n"))
        };
        let task = if self.task.is_empty() { &self.title } else { &self.task };
        let start =
            if self.opening { t!("dispatch-text-restate") } else { t!("dispatch-text-start") };
        let source =
            if self.scheduled { "dispatch-text-scheduled" } else { "dispatch-text-source" };
        let paragraphs = [
            Some(t!("dispatch-text-heading")),
            section(t!("dispatch-text-task", title = self.title), task),
            (self.spans > 0).then(|| t!("dispatch-text-spans", count = self.spans)),
            section(t!("dispatch-text-instruction"), &self.instruction),
            section(t!("dispatch-text-context"), &self.context),
            section(t!("dispatch-text-digest"), &Masked::join(&self.digest, "\n")),
            // Indented, so that an agent's words cannot pass for a section of ours.
            section(
                t!("dispatch-text-status"),
                &self.status.map(|it| {
                    it.lines().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
                }),
            ),
            section(t!("dispatch-text-trimmed"), &Masked::join(trimmed, "\n")),
            Some(Masked::join([&t!(source, id = self.id), &start], "\n")),
            self.assets.as_ref().map(|path| t!("dispatch-text-assets", path = path)),
        ];
        Masked::join(paragraphs.iter().flatten(), "\n\n")
    }

    /// Over the limit, the digest goes first, oldest message first; then the end of the captured
    /// context; then the end of the status note.
    pub fn compose(mut self) -> Message {
        let mut trimmed = Vec::new();
        let excess =
            |parts: &Self, trimmed: &[Masked]| length(&parts.text(trimmed)).saturating_sub(LIMIT);
        if excess(&self, &trimmed) > 0 && !self.digest.is_empty() {
            // The notice counts too, and is measured at its longest.
            let mut over =
                excess(&self, &[t!("dispatch-trimmed-digest", count = self.digest.len())]);
            let oldest = self.digest.iter().take_while(|line| {
                let needed = over > 0;
                over = over.saturating_sub(length(line) + 1);
                needed
            });
            let count = oldest.count();
            self.digest.drain(..count);
            trimmed.push(t!("dispatch-trimmed-digest", count = count));
        }
        type Pick = fn(&mut Parts) -> &mut Masked;
        let cuts: [(&str, Pick); 2] = [
            ("dispatch-trimmed-context", |parts| &mut parts.context),
            ("dispatch-trimmed-status", |parts| &mut parts.status),
        ];
        for (notice, pick) in cuts {
            let whole = length(pick(&mut self));
            if whole > 0 && excess(&self, &trimmed) > 0 {
                let count = excess(&self, &[&trimmed[..], &[t!(notice, count = whole)]].concat())
                    .min(whole);
                let part = pick(&mut self);
                *part = start_of(part, whole - count);
                trimmed.push(t!(notice, count = count));
            }
        }
        Message { text: self.text(&trimmed), trimmed }
    }
}
