//! A todo's next step and done-when condition. Each is a line of the body, where the plugin, the
//! editor and the agent all see it.

use std::ops::Range;

use crate::note::Document;
use crate::secret::{Fence, Masked, Raw, spans};
use crate::{t, text};

#[derive(Clone, Copy)]
pub enum Part {
    NextStep,
    DoneWhen,
}

impl Part {
    fn names(self) -> [&'static str; 2] {
        match self {
            Self::NextStep => ["Next step", "下一步"],
            Self::DoneWhen => ["Done when", "完成条件"],
        }
    }

    /// Where its line and its value are, in either language, outside secrets and code.
    fn find(self, body: &str) -> Option<(Range<usize>, usize)> {
        let (hidden, mut code) = (spans(body), None);
        text::lines(body).find_map(|(at, line)| {
            Fence::step(&mut code, line);
            let rest = self.names().iter().find_map(|name| line.strip_prefix(name))?;
            let value = rest.strip_prefix([':', '：'])?.trim_start();
            let end = at + line.len();
            let shown = code.is_none() && !hidden.iter().any(|span| span.contains(&at));
            shown.then_some((at..end, end - value.len()))
        })
    }

    pub fn get(self, note: &Document) -> Option<Masked> {
        let body = note.masked_body();
        let (line, value) = self.find(&body)?;
        Some(body.map(|body| body[value..line.end].trim_end().to_owned()))
    }

    /// A blank value takes the line away.
    pub fn set(self, note: &mut Document, value: Raw<&str>) {
        let (mut body, end) = (note.body().expose().to_owned(), note.line_end());
        let value = text::with_line_ends(value.expose().trim(), " ");
        match self.find(&body) {
            Some((line, _)) if value.is_empty() => {
                let after = body[line.end..].find('\n').map_or(body.len(), |at| line.end + at + 1);
                body.replace_range(line.start..after, "");
            }
            Some((line, start)) => body.replace_range(start..line.end, &value),
            None if value.is_empty() => {}
            None => {
                let lead = match self {
                    Self::NextStep => t!("brief-next-step-lead"),
                    Self::DoneWhen => t!("brief-done-when-lead"),
                };
                // An empty line keeps it out of the list item or paragraph before it.
                while !body.is_empty() && !body.ends_with(&end.repeat(2)) {
                    body.push_str(end);
                }
                body.extend([&lead, &*value, end]);
            }
        }
        note.set_body(Raw::new(&body));
    }
}
