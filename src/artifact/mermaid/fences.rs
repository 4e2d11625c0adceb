//! The `mermaid` fences of a note.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::editor::is_mermaid;
use crate::note::links::{guarded, markdown_options};
use crate::secret::{Raw, spans};
use crate::text;

pub struct Fenced {
    /// With the fence lines.
    pub block: Range<usize>,
    /// The whole lines between them.
    inner: Range<usize>,
    /// The line of the body at which the source starts, counted from 0.
    pub line: usize,
    /// Without the indentation or quote marks of what the fence stands in.
    source: String,
}

impl Fenced {
    /// As it is in the note: whatever is made from it must be masked.
    pub fn source(&self) -> &str {
        &self.source
    }
}

/// In order, but for those that are empty or touch a secret span.
pub fn fences(body: Raw<&str>) -> Vec<Fenced> {
    let body = body.expose();
    let mut found: Vec<Fenced> = guarded(|| {
        let (mut found, mut open, mut counted) = (Vec::new(), None, (0, 0));
        for (event, range) in Parser::new_ext(body, markdown_options()).into_offset_iter() {
            match (event, &mut open) {
                (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _)
                    if is_mermaid(&info) =>
                {
                    let start =
                        body[range.clone()].find('\n').map_or(range.end, |at| range.start + at + 1);
                    counted = (start, counted.1 + body[counted.0..start].matches('\n').count());
                    open = Some(Fenced {
                        block: range,
                        inner: start..start,
                        line: counted.1,
                        source: String::new(),
                    });
                }
                (Event::Text(text), Some(fence)) => {
                    fence.source.push_str(&text);
                    fence.inner.end = range.end;
                }
                (Event::End(TagEnd::CodeBlock), _) => found.extend(open.take()),
                _ => {}
            }
        }
        found
    });
    let secret = spans(body);
    found.retain(|Fenced { block, source, .. }| {
        let next = secret.get(secret.partition_point(|span| span.end <= block.start));
        !source.trim().is_empty() && next.is_none_or(|span| block.end <= span.start)
    });
    found
}

/// The body with new sources in some of its fences, which are given in order.
pub fn with_sources(body: Raw<&str>, changes: &[(&Fenced, String)]) -> Raw {
    let body = body.expose();
    let (mut out, mut done) = (String::new(), 0);
    for (fence, source) in changes {
        let opener = body[..fence.block.start].rsplit('\n').next().unwrap_or_default();
        let lead: String =
            opener.chars().map(|c| if matches!(c, '>' | '\t') { c } else { ' ' }).collect();
        out.push_str(&body[done..fence.inner.start]);
        let end = text::line_end(&body[fence.block.clone()]);
        for line in source.lines() {
            out.extend([if line.is_empty() { lead.trim_end() } else { &lead }, line, end]);
        }
        done = fence.inner.end;
    }
    (out + &body[done..]).into()
}
