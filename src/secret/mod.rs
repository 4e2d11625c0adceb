//! The gate that secrets stop at.
//!
//! Text read from a note is [`Raw`], which cannot be printed or serialised. Every exit takes
//! [`Masked`] or an [`Outbound`] value, and the only way from one to the other is a [`Mask`].
//! Mask a whole note first and cut excerpts afterwards: a fragment has lost the fence that
//! marked it secret.

mod restore;
mod rules;
mod spans;

use std::fmt;
use std::ops::{Deref, Range};

use serde::Serialize;

pub use restore::Unrestorable;
pub use spans::{Fence, spans};

/// Text as it is on disk. It has no `Display` and no `Serialize`; `Debug` prints only its length.
///
/// ```compile_fail
/// println!("{}", dsh_notes::secret::Raw::from("hunter2"));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Raw<T = String>(T);

impl<T: AsRef<str>> Raw<T> {
    pub fn new(text: T) -> Self {
        Self(text)
    }

    /// The one way out. The `layers` test lists who may call it.
    pub fn expose(&self) -> &str {
        self.0.as_ref()
    }

    pub fn borrowed(&self) -> Raw<&str> {
        Raw(self.expose())
    }

    pub fn owned(&self) -> Raw {
        Raw(self.expose().to_owned())
    }

    pub fn is_blank(&self) -> bool {
        self.expose().trim().is_empty()
    }

    /// A quick test of whether a text is worth masking and looking at.
    pub fn matches(&self, pattern: &regex::Regex) -> bool {
        pattern.is_match(self.expose())
    }

    /// Whether masking this text as a sensitive note's would hide a value outside its spans.
    pub fn holds_credential(&self) -> bool {
        let text = self.expose();
        outside(&spans(text), text.len()).any(|part| !rules::values(&text[part], true).is_empty())
    }

    /// The runs of whole lines, outside spans, that hold what looks like a credential.
    pub fn credential_lines(&self) -> Vec<Range<usize>> {
        let text = self.expose();
        let (spans, mut runs) = (spans(text), Vec::<Range<usize>>::new());
        for part in outside(&spans, text.len()) {
            for value in rules::values(&text[part.clone()], true) {
                let (start, end) = (part.start + value.start, part.start + value.end);
                if runs.last().is_some_and(|run| end <= run.end) {
                    continue;
                }
                let start = text[..start].rfind('\n').map_or(0, |at| at + 1);
                let end = text[end..].find(['\r', '\n']).map_or(text.len(), |at| end + at);
                match runs.last_mut().filter(|run| start <= run.end + 2) {
                    Some(run) => run.end = end,
                    None => runs.push(start..end),
                }
            }
        }
        runs
    }

    /// How many masking placeholders the text holds. Saving one would bury the real value.
    pub fn placeholders(&self) -> usize {
        rules::placeholder_ranges(self.expose()).len()
    }

    /// The lines that no mask would touch, even in a sensitive note.
    pub fn harmless_lines(&self) -> impl Iterator<Item = &str> {
        let text = self.expose();
        let parts: Vec<_> = outside(&spans(text), text.len()).collect();
        parts.into_iter().flat_map(move |part| {
            let part = &text[part];
            let mut hidden = rules::values(part, true).into_iter().peekable();
            crate::text::lines(part).filter_map(move |(start, line)| {
                while hidden.next_if(|value| value.end <= start).is_some() {}
                let touched = hidden.peek().is_some_and(|value| value.start < start + line.len());
                (!touched).then_some(line)
            })
        })
    }
}

impl Raw {
    /// [`Raw::expose`] by value.
    pub fn into_exposed(self) -> String {
        self.0
    }
}

impl From<String> for Raw {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<&str> for Raw {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl<T: AsRef<str>> fmt::Debug for Raw<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Raw({} bytes)", self.expose().len())
    }
}

/// Text that has been through a [`Mask`], or a literal of this program.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Masked(String);

impl Masked {
    pub fn literal(text: &'static str) -> Self {
        Self(text.to_owned())
    }

    pub fn push(&mut self, other: &Masked) -> &mut Self {
        self.0.push_str(&other.0);
        self
    }

    pub fn push_literal(&mut self, text: &'static str) -> &mut Self {
        self.0.push_str(text);
        self
    }

    /// Cuts or lays out text that is already masked. `reshape` must not bring in other text.
    pub fn map(&self, reshape: impl FnOnce(&str) -> String) -> Self {
        Self(reshape(&self.0))
    }

    pub fn join<'a>(parts: impl IntoIterator<Item = &'a Masked>, separator: &'static str) -> Self {
        Self(parts.into_iter().map(|part| &*part.0).collect::<Vec<_>>().join(separator))
    }

    /// With nothing where a secret was.
    pub fn without_placeholders(&self) -> Self {
        Self(
            outside(&rules::placeholder_ranges(self), self.len()).map(|part| &self[part]).collect(),
        )
    }

    /// With a plain cover in place of each placeholder, whose wording is meant for agents.
    pub fn for_people(&self) -> Self {
        Self(
            outside(&rules::placeholder_ranges(self), self.len())
                .map(|part| &self[part])
                .collect::<Vec<_>>()
                .join("▒▒▒▒▒▒"),
        )
    }

    /// Compact JSON for a value whose every string is masked.
    pub fn json(value: &impl Outbound) -> Self {
        Self(serde_json::to_string(value).expect("outbound values have string keys"))
    }
}

impl Deref for Masked {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Masked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Masks text that belongs to no note (a path, a name, an error's detail): spans and bare tokens.
pub fn scrub(text: impl fmt::Display) -> Masked {
    Mask { id: "", sensitive: false }.text(Raw(&text.to_string()))
}

/// How one note's text is masked. Spans and unmistakable tokens always are; the values of
/// `password: …` and the like are when the note is sensitive.
#[derive(Clone, Copy)]
pub struct Mask<'a> {
    pub id: &'a str,
    pub sensitive: bool,
}

impl Mask<'_> {
    /// For text that is no note's, and so has no flag to say whether it is sensitive.
    pub const CAREFUL: Self = Self { id: "", sensitive: true };

    pub fn text(self, raw: Raw<&str>) -> Masked {
        Masked(self.with_places(raw.0).0)
    }

    /// The masked text and, for each placeholder, where it starts and which bytes it stands for.
    fn with_places(self, text: &str) -> (String, Vec<(usize, Range<usize>)>) {
        let spans = spans(text);
        let (mut out, mut places, mut done) = (String::with_capacity(text.len()), Vec::new(), 0);
        let mut hide = |range: Range<usize>, placeholder: &str| {
            out.push_str(&text[done..range.start]);
            done = range.end;
            places.push((out.len(), range));
            out.push_str(placeholder);
        };
        for (part, span) in outside(&spans, text.len()).zip(spans.iter().map(Some).chain([None])) {
            for value in rules::values(&text[part.clone()], self.sensitive) {
                let named =
                    (!self.id.is_empty()).then(|| format!("（敏感，note_get {} 获取）", self.id));
                hide(
                    part.start + value.start..part.start + value.end,
                    &format!("{}{}", rules::STARS, named.unwrap_or_default()),
                );
            }
            if let Some(span) = span {
                let lines = text[span.clone()].matches('\n').count() + 1;
                hide(span.clone(), &format!("🔒 机密区（{lines} 行，note_get reveal 获取）"));
            }
        }
        out.push_str(&text[done..]);
        (out, places)
    }

    /// The bytes of a text that masking hides, in order.
    pub fn hidden_ranges(self, raw: Raw<&str>) -> Vec<Range<usize>> {
        self.with_places(raw.0).1.into_iter().map(|(_, range)| range).collect()
    }

    pub fn hides_something(self, raw: Raw<&str>) -> bool {
        !self.with_places(raw.0).1.is_empty()
    }

    /// Masks one version of a note, and in it whatever is hidden in the `other` version.
    pub fn beside(self, raw: Raw<&str>, other: Raw<&str>) -> Masked {
        let (mut masked, mut hidden) = (self.text(raw).0, self.hidden(other.0));
        hidden.sort_unstable_by_key(|piece| std::cmp::Reverse(piece.len()));
        // A short piece is hidden only as a whole line, since elsewhere it turns up by chance.
        let (long, short) = hidden.split_at(hidden.partition_point(|piece| piece.len() >= 4));
        for piece in long {
            masked = masked.replace(piece, rules::STARS);
        }
        let hide = |line: &str| {
            if short.contains(&line.trim()) {
                line.replace(line.trim(), rules::STARS)
            } else {
                line.to_owned()
            }
        };
        Masked(masked.split_inclusive('\n').map(hide).collect())
    }

    /// For each line of the masked text, the line of `raw` at which it begins, counted from 0; and
    /// last the number of lines of `raw`. A placeholder is one line, however many it hides.
    pub fn line_numbers(self, raw: Raw<&str>) -> Vec<usize> {
        let text = raw.0;
        let mut hidden = self.with_places(text).1.into_iter().map(|(_, range)| range).peekable();
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
        let shown = ends.enumerate().filter(|&(_, end)| {
            while hidden.next_if(|range| range.end <= end).is_some() {}
            hidden.peek().is_none_or(|range| end < range.start)
        });
        [0].into_iter().chain(shown.map(|(line, _)| line + 1)).collect()
    }

    /// Masks whole lines of a text, which may lie within a span that opens before them.
    pub fn part(self, whole: Raw<&str>, lines: Range<usize>) -> Masked {
        let cut =
            spans(whole.0).iter().any(|span| span.start < lines.start && lines.start < span.end);
        if cut { Masked::literal(rules::STARS) } else { self.value(&whole.0[lines]) }
    }

    /// Masks a header value such as a tag.
    pub fn value(self, text: &str) -> Masked {
        self.text(Raw(text))
    }

    /// Masks every string of a JSON value, keys included.
    pub fn json(self, value: &serde_json::Value) -> MaskedJson {
        use serde_json::Value;
        MaskedJson(match value {
            Value::String(text) => Value::String(self.value(text).0),
            Value::Array(items) => items.iter().map(|item| self.json(item).0).collect(),
            Value::Object(fields) => {
                fields.iter().map(|(key, item)| (self.value(key).0, self.json(item).0)).collect()
            }
            other => other.clone(),
        })
    }
}

/// Lets text out unmasked because a person asked to see it. The `layers` test lists who may call it.
pub fn reveal(raw: Raw<&str>) -> Masked {
    Masked(raw.0.to_owned())
}

/// How many secret spans a text has.
pub fn span_count(raw: Raw<&str>) -> usize {
    spans(raw.0).len()
}

/// The gaps before, between and after sorted `ranges`: always one more than there are ranges.
pub fn outside(ranges: &[Range<usize>], len: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = [0].into_iter().chain(ranges.iter().map(|range| range.end));
    let ends = ranges.iter().map(|range| range.start).chain([len]);
    starts.zip(ends).map(|(start, end)| start..end)
}

/// A JSON value whose strings have all been masked.
#[derive(Clone, Debug, Serialize)]
pub struct MaskedJson(serde_json::Value);

impl MaskedJson {
    pub fn of(value: &impl Outbound) -> Self {
        Self(serde_json::to_value(value).expect("outbound values have string keys"))
    }

    /// Cuts a value that is already masked. `reshape` must not bring in other text.
    pub fn map(self, reshape: impl FnOnce(serde_json::Value) -> serde_json::Value) -> Self {
        Self(reshape(self.0))
    }
}

/// A masked value as JSON text, so that measuring it and sending it write it only once.
#[derive(Clone, Debug, Serialize)]
pub struct WrittenJson(Box<serde_json::value::RawValue>);

impl WrittenJson {
    pub fn of(value: &impl Outbound) -> Self {
        Self(serde_json::value::to_raw_value(value).expect("outbound values have string keys"))
    }

    pub fn bytes(&self) -> usize {
        self.0.get().len()
    }
}

/// A value that may leave the program. Never `String` or [`Raw`].
pub trait Outbound: Serialize {}

impl Outbound for Masked {}
impl Outbound for MaskedJson {}
impl Outbound for WrittenJson {}
impl Outbound for bool {}
impl Outbound for usize {}
impl Outbound for u64 {}
impl<T: Outbound> Outbound for Vec<T> {}
impl<T: Outbound> Outbound for Option<T> {}

/// Declares a struct that is [`Outbound`], and fails to compile unless every field is.
///
/// ```compile_fail
/// dsh_notes::outbound! { pub struct Leak { pub title: String } }
/// ```
/// ```
/// dsh_notes::outbound! { pub struct Fine { pub title: dsh_notes::secret::Masked } }
/// ```
#[macro_export]
macro_rules! outbound {
    ($(
        $(#[$attr:meta])* $vis:vis struct $name:ident {
            $($(#[$field_attr:meta])* $field_vis:vis $field:ident: $type:ty),* $(,)?
        }
    )*) => {$(
        $(#[$attr])*
        #[derive(Clone, Debug, serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        $vis struct $name { $($(#[$field_attr])* $field_vis $field: $type),* }

        impl $crate::secret::Outbound for $name where $($type: $crate::secret::Outbound),* {}
    )*};
}

#[cfg(test)]
mod tests;
