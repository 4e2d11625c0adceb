//! Keeps secrets, and whatever else must come back unchanged, out of a model's hands.
//!
//! A model is shown every note as if it were sensitive, since one written by hand has no such flag.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::markup::overlaps;
use crate::error::Result;
use crate::note::Document;
use crate::secret::{Fence, Mask, Masked, Raw, outside, spans};
use crate::{error, text};

static MARKER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("⟦([0-9]{1,9})⟧").expect("valid pattern"));

/// With `******` for every secret, for a text that is only read.
pub fn covered(text: Raw<&str>) -> Masked {
    Mask::CAREFUL.text(text).for_people().map(|text| text.replace("▒▒▒▒▒▒", "******"))
}

pub fn covered_title(note: &Document) -> Masked {
    covered(Raw::new(&note.masked_title()))
}

/// A note's body with a numbered marker, such as `⟦1⟧`, in place of each secret.
pub struct Shield<'a> {
    note: &'a Document,
    /// The bytes of the body that each marker stands for.
    pieces: Vec<Range<usize>>,
    pub text: Masked,
}

fn numbers(text: &str) -> Vec<&str> {
    let mut markers: Vec<&str> = MARKER.find_iter(text).map(|marker| marker.as_str()).collect();
    markers.sort_unstable();
    markers
}

impl<'a> Shield<'a> {
    /// The bytes of `kept` get markers too.
    pub fn new(note: &'a Document, mut kept: Vec<Range<usize>>) -> Self {
        let body = note.body();
        let source = body.expose();
        kept.extend(Mask::CAREFUL.hidden_ranges(body));
        kept.extend(note.mask().hidden_ranges(body));
        kept.extend(MARKER.find_iter(source).map(|found| found.range()));
        let (pieces, mut text) = (text::union(kept), String::new());
        for (number, part) in outside(&pieces, source.len()).enumerate() {
            if number > 0 {
                text += &format!("⟦{number}⟧");
            }
            text += &source[part];
        }
        // It shows no more than the masked body does.
        Self { note, pieces, text: covered(body).map(|_| text) }
    }

    /// Fails unless `reply` has each marker of `asked` once, and no other.
    pub fn check(asked: &str, reply: &str) -> Result<()> {
        if numbers(asked) == numbers(reply) { Ok(()) } else { Err(error!(MarkerLost)) }
    }

    /// A rewritten text with the real pieces back, in the note's own line ends.
    pub fn restore(&self, reply: &str) -> Result<Raw> {
        Self::check(&self.text, reply)?;
        let (body, end, mask) = (self.note.body(), self.note.line_end(), self.note.mask());
        let reply = text::with_line_ends(reply.trim_end(), end) + end;
        let (hidden, secret_spans) = (Mask::CAREFUL.hidden_ranges(body), spans(body.expose()));
        let (mut out, mut done, mut secrets) = (String::new(), 0, Vec::new());
        for marker in MARKER.captures_iter(&reply) {
            let (place, number) = (marker.get_match(), marker[1].parse().unwrap_or(1));
            let range = &self.pieces[number - 1usize];
            let piece = &body.expose()[range.clone()];
            out += &reply[done..place.start()];
            done = place.end();
            // A fence is one only on a line of its own.
            let is_block = piece.contains('\n') && Fence::parse(piece).is_some();
            let lead = out.rsplit('\n').next().unwrap_or_default();
            let crowded = lead.contains(char::is_alphabetic)
                || !lead.is_empty() && overlaps(&secret_spans, range);
            if is_block && crowded {
                out += end;
            }
            if overlaps(&hidden, range) {
                secrets.push(out.len()..out.len() + piece.len());
            }
            out += piece;
            if is_block && !piece.ends_with('\n') && !reply[done..].starts_with(end) {
                out += end;
            }
        }
        let out = Raw::from(hide_again(&(out + &reply[done..]), secrets, end));
        if mask.is_undone(body, mask, out.borrowed()) { Err(error!(MarkerLost)) } else { Ok(out) }
    }
}

/// A value is masked for the word before it, such as `password:`. Where a rewrite has changed that
/// word, its line goes into a secret span.
fn hide_again(text: &str, secrets: Vec<Range<usize>>, end: &str) -> String {
    let hidden = Mask::CAREFUL.hidden_ranges(Raw::new(text));
    let lines = |secret: Range<usize>| {
        let start = text[..secret.start].rfind('\n').map_or(0, |at| at + 1);
        start..text[secret.end..].find(['\r', '\n']).map_or(text.len(), |at| secret.end + at)
    };
    let bare = secrets.into_iter().filter(|secret| !overlaps(&hidden, secret));
    let (mut out, mut done) = (String::new(), 0);
    for run in text::union(bare.map(lines).collect()) {
        out.extend([&text[done..run.start], "```secret", end, &text[run.clone()], end, "```"]);
        done = run.end;
    }
    out + &text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn note(body: &str) -> Document {
        Document::parse("n", format!("---\nsensitive: true\n---\n{body}").into()).unwrap()
    }

    const BODY: &str = "db password: hunter22\nsee ⟦9⟧\n```secret\nseed words\n```\n";

    #[test]
    fn secrets_leave_as_markers_and_come_back_wherever_those_went() {
        let note = note(BODY);
        let shield = Shield::new(&note, Vec::new());
        assert_eq!(&*shield.text, "db password: ⟦1⟧\nsee ⟦2⟧\n⟦3⟧\n");
        assert_eq!(shield.restore(&shield.text).unwrap().expose(), BODY);
        assert_eq!(
            shield.restore("Seed ⟦3⟧ and ⟦2⟧\nMot de passe ⟦1⟧").unwrap().expose(),
            "Seed \n```secret\nseed words\n```\n and ⟦9⟧\n```secret\nMot de passe hunter22\n```\n"
        );
    }

    #[test]
    fn a_value_of_an_unmarked_note_stays_from_the_next_call_when_its_key_is_reworded() {
        let note = Document::parse("n", "db password: hunter22\n".into()).unwrap();
        let restored = Shield::new(&note, Vec::new()).restore("mot de passe : ⟦1⟧").unwrap();
        assert_eq!(restored.expose(), "```secret\nmot de passe : hunter22\n```\n");
    }

    #[test]
    fn a_lost_doubled_or_made_up_marker_is_refused() {
        let note = note(BODY);
        for reply in ["⟦1⟧ ⟦2⟧", "⟦1⟧ ⟦1⟧ ⟦2⟧ ⟦3⟧", "⟦1⟧ ⟦2⟧ ⟦3⟧ ⟦4⟧", "⟦01⟧ ⟦2⟧ ⟦3⟧"]
        {
            assert_eq!(Shield::new(&note, Vec::new()).restore(reply), Err(error!(MarkerLost)));
        }
    }

    #[test]
    fn no_shuffle_of_the_words_shows_or_loses_a_secret() {
        let note = note(
            "pwd: AAsecretAA\r\n> ```secret\r\n> BBsecretBB\r\n> ```\r\nmy token CC1secretCC ok\r\n",
        );
        let (shield, mut random) = (Shield::new(&note, Vec::new()), fastrand::Rng::with_seed(8));
        assert!(!shield.text.contains("secret"), "{}", shield.text);
        for _ in 0..300 {
            let mut words: Vec<&str> = shield.text.split_whitespace().collect();
            words.extend(["\n", "\n", "-", "|"]);
            random.shuffle(&mut words);
            let Ok(restored) = shield.restore(&words.join(" ")) else { continue };
            for secret in ["AAsecretAA", "BBsecretBB", "CC1secretCC"] {
                assert!(restored.expose().contains(secret));
                assert!(!note.mask().text(restored.borrowed()).contains(secret), "{words:?}");
            }
        }
    }
}
