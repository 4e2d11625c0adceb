//! What is secret in a note's body must not live on in its title or its earlier versions.

use super::merge::differences;
use super::{Document, title_from};
use crate::secret::{Fence, Raw, spans};
use crate::text;

/// The lines inside the spans of a text.
fn secret_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = spans(text).into_iter().flat_map(|span| text[span].lines());
    lines.map(str::trim).filter(|line| !line.is_empty() && Fence::parse(line).is_none())
}

impl Document {
    /// Whether the title was taken from a line that is in a secret span now, as a capture's is.
    pub(super) fn title_is_secret(&self, title: &str) -> bool {
        let title = title.trim_end_matches('…');
        secret_lines(self.body().expose()).any(|line| {
            let derived = line.len() < 4096
                && title_from(Raw::new(line)).is_some_and(|own| {
                    own.expose()
                        .trim_end_matches('…')
                        .strip_prefix(title)
                        .is_some_and(|tags| tags.is_empty() || tags.starts_with(" #"))
                });
            derived || line == title || line.len() >= 8 && title.contains(line)
        })
    }

    /// Gives such a note a new title, since the plugin would pass the old one on.
    pub fn drop_secret_title(&mut self) {
        if self.title_is_secret(&self.get(super::Key::Title)) {
            // A title that cannot be written stays, and is masked.
            let _ = self.set_title(Raw::new(""));
        }
    }
}

/// An earlier body, with spans around the lines that have since become secret: those that stand in
/// a span of `current`, and those that an edit turned into something like one that does.
pub fn with_secrets_of(earlier: Raw<&str>, current: Raw<&str>) -> Raw {
    let (earlier, current) = (earlier.expose(), current.expose());
    let secret: Vec<&str> = secret_lines(current).collect();
    if secret.is_empty() {
        return earlier.into();
    }
    let [old, new] = [earlier, current]
        .map(|text| text::lines(text).map(|(_, line)| line.trim()).collect::<Vec<_>>());
    let mut hide: Vec<bool> = old.iter().map(|line| secret.contains(line)).collect();
    for (was, is) in differences(&old, &new) {
        let words = new[is]
            .iter()
            .filter(|line| secret.contains(line))
            .flat_map(|line| line.split_whitespace());
        let words: Vec<&str> = words.filter(|word| word.len() >= 4).collect();
        let akin = |own: &str| {
            own.len() >= 4 && words.iter().any(|word| word.contains(own) || own.contains(word))
        };
        was.for_each(|at| hide[at] |= old[at].split_whitespace().any(akin));
    }
    let (known, end) = (spans(earlier), text::line_end(earlier));
    let bare = text::lines(earlier)
        .zip(hide)
        .filter(|((at, _), hide)| *hide && !known.iter().any(|span| span.contains(at)));
    let (mut out, mut done) = (String::new(), 0);
    for run in text::union(
        bare.map(|((at, line), _)| at..(at + line.len() + end.len()).min(earlier.len())).collect(),
    ) {
        let lines =
            earlier[run.start..earlier.floor_char_boundary(run.end)].trim_end_matches(['\r', '\n']);
        out.extend([&earlier[done..run.start], "```secret", end, lines, end, "```"]);
        done = run.start + lines.len();
    }
    (out + &earlier[done..]).into()
}
