//! A conversation as one Markdown text in an editor, and which part of it is which message.

use std::ops::Range;
use std::sync::Arc;

use crate::editor::{Buffer, Editor};
use crate::note::derive::missing_fence;
use crate::note::time;
use crate::ops::sessions::{Message, Speaker};
use crate::secret::Raw;

pub struct Page {
    pub editor: Editor,
    pub messages: Arc<Vec<Message>>,
    places: Vec<Place>,
}

/// Where a message stands in the text.
pub struct Place {
    /// Who spoke and when; for a tool call, its whole line.
    pub heading: Range<usize>,
    pub text: Range<usize>,
    pub speaker: Speaker,
}

impl Page {
    /// With the cursor at the end. This takes a while for a long conversation.
    pub fn new(messages: Vec<Message>) -> Self {
        let mut places = Vec::new();
        let mut editor = Editor::new(Buffer::new(lay_out(&messages, 0, &mut places).into(), "\n"));
        let end = editor.buffer.end();
        editor.buffer.move_to(end, false);
        // The editor finds its way from the top the first time that it looks at the end.
        editor.in_code(end);
        Self { editor, messages: Arc::new(messages), places }
    }

    /// A cursor at the end goes on to the new end, unless it holds a selection.
    pub fn extend(&mut self, more: Vec<Message>) {
        let buffer = &mut self.editor.buffer;
        let (end, cursor, selection) = (buffer.end(), buffer.cursor(), buffer.selection());
        buffer.replace(end..end, &lay_out(&more, end, &mut self.places));
        if let Some(selection) = selection {
            buffer.move_to(selection.start + selection.end - cursor, false);
            buffer.move_to(cursor, true);
        }
        Arc::make_mut(&mut self.messages).extend(more);
    }

    /// The places of the messages that `range` touches, from the one with this index on.
    pub fn places_in(&self, range: &Range<usize>) -> (usize, &[Place]) {
        let after = |at: usize| self.places.partition_point(|place| place.heading.start <= at);
        let first = after(range.start).saturating_sub(1);
        (first, &self.places[first..after(range.end)])
    }

    /// Where a part of a message is in the text.
    pub fn range_of(&self, index: usize, part: &Range<usize>) -> Range<usize> {
        let start = self.places[index].text.start;
        start + part.start..start + part.end
    }

    /// The parts of messages that a range of the text covers, without blank ones.
    pub fn parts_in(&self, range: &Range<usize>) -> Vec<(usize, Range<usize>)> {
        let (first, places) = self.places_in(range);
        let parts = (first..).zip(places).map(|(index, Place { text, .. })| {
            let [start, end] =
                [range.start, range.end].map(|at| at.clamp(text.start, text.end) - text.start);
            (index, start..end)
        });
        parts
            .filter(|(index, part)| !self.messages[*index].text[part.clone()].trim().is_empty())
            .collect()
    }

    /// The start of the nearest message of the user or the agent, before or after `at`.
    pub fn message_from(&self, at: usize, forward: bool) -> Option<usize> {
        let spoken =
            self.places.iter().filter(|it| matches!(it.speaker, Speaker::User | Speaker::Agent));
        let mut starts = spoken.map(|place| place.text.start);
        if forward { starts.find(|&start| start > at) } else { starts.rfind(|&start| start < at) }
    }

    pub fn selected(&self) -> Option<Raw> {
        self.editor.buffer.selected().map(|text| text.owned())
    }
}

/// The text for messages that start at offset `base`. No message's markup reaches into the next.
fn lay_out(messages: &[Message], base: usize, places: &mut Vec<Place>) -> String {
    let mut out = String::with_capacity(messages.iter().map(|it| it.text.len() + 48).sum());
    let labels =
        [Speaker::User, Speaker::Agent, Speaker::Call, Speaker::Output].map(Speaker::label);
    for Message { speaker, at, text, .. } in messages {
        let follows_call = places.last().is_some_and(|last| last.speaker == Speaker::Call);
        out.push_str(match speaker {
            _ if places.is_empty() => "",
            Speaker::Call | Speaker::Output if follows_call => "\n",
            _ => "\n\n",
        });
        let start = base + out.len();
        let heading =
            || format!("▍{} · {}", labels[*speaker as usize], time::local(*at, "%m-%d %H:%M"));
        let ticks = || "`".repeat(1 + text.split(|c| c != '`').map(str::len).max().unwrap_or(0));
        let (heading, before, after) = match speaker {
            Speaker::User | Speaker::Agent => (heading(), "\n".to_owned(), closing_fence(text)),
            Speaker::Call => ("⚙".to_owned(), format!(" {} ", ticks()), format!(" {}", ticks())),
            Speaker::Output => {
                (heading(), format!("\n``{}\n", ticks()), format!("\n``{}", ticks()))
            }
        };
        out.extend([&*heading, &before, text, &after]);
        let from = start + heading.len() + before.len();
        let end = if *speaker == Speaker::Call { base + out.len() } else { start + heading.len() };
        places.push(Place {
            heading: start..end,
            text: from..from + text.len(),
            speaker: *speaker,
        });
    }
    out
}

/// What ends the code block that a message leaves open, if it does.
fn closing_fence(text: &str) -> String {
    missing_fence(text).map(|fence| format!("\n{fence}")).unwrap_or_default()
}
