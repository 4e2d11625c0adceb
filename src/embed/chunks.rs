//! Cuts a note into pieces that a model can take whole.
//!
//! Sizes are estimated from the characters, so that finding out which vectors are outdated needs
//! no model. Pieces end at sentences and start anew at headings: an edit changes few of them.

use unicode_segmentation::UnicodeSegmentation;

use crate::secret::Masked;

/// About 50,000 English words. One huge log must not keep the model busy for hours.
pub const MOST_CHUNKS: usize = 1000;
/// In quarters of a token. The default model reads 128 tokens, and the estimate is rough.
const ROOM: usize = 4 * 100;

fn cost(c: char) -> usize {
    if c.is_whitespace() || c.is_alphabetic() && c < '\u{800}' { 1 } else { 3 }
}

fn size(text: &str) -> usize {
    text.chars().map(cost).sum()
}

pub fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// A sentence that fits, or else its words, or else their characters.
fn pieces(text: &str) -> impl Iterator<Item = &str> {
    fn split<'a>(
        text: &'a str,
        finer: impl Iterator<Item = &'a str>,
    ) -> impl Iterator<Item = &'a str> {
        let fits = text.len() <= 4 * ROOM && size(text) <= ROOM;
        fits.then_some(text).into_iter().chain(finer.take_while(move |_| !fits))
    }
    text.split_sentence_bounds()
        .flat_map(|sentence| split(sentence, sentence.split_word_bounds()))
        .flat_map(|word| split(word, word.split_inclusive(|_| true)))
}

/// The title goes in front, unless the body starts with it. Placeholders are left out, or every
/// note with a secret would seem to be about secrets.
pub fn chunks(title: &Masked, body: &Masked) -> Vec<Masked> {
    let repeated = body.trim_start_matches(['#', ' ', '\r', '\n']).starts_with(&**title);
    let parts = [title, body].into_iter().skip(repeated.into());
    let text = Masked::join(parts, "\n").without_placeholders();
    let (mut chunks, mut start, mut end, mut used) = (Vec::new(), 0, 0, 0);
    // An empty piece marks the end.
    for piece in pieces(&text).chain([""]) {
        let heading = piece.starts_with('#') && text[..end].ends_with('\n') && used > ROOM / 3;
        if heading || used + size(piece) > ROOM || piece.is_empty() {
            let chunk = text.map(|text| text[start..end].trim().to_owned());
            chunks.extend(has_words(&chunk).then_some(chunk));
            (start, used) = (end, 0);
        }
        if chunks.len() == MOST_CHUNKS {
            break;
        }
        (end, used) = (end + piece.len(), used + size(piece));
    }
    chunks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::secret::scrub;

    fn cut(title: &str, body: &str) -> Vec<String> {
        chunks(&scrub(title), &scrub(body)).iter().map(Masked::to_string).collect()
    }

    #[test]
    fn a_short_note_is_one_chunk_with_its_title_once() {
        assert_eq!(cut("Tea", "Boil water.\n"), ["Tea\nBoil water."]);
        assert_eq!(cut("Tea", "# Tea\nBoil water."), ["# Tea\nBoil water."]);
        assert!(cut("", "---\n").is_empty());
    }

    #[test]
    fn long_text_is_cut_to_size_and_none_of_it_is_lost() {
        for unit in ["One more sentence. ", "今天开会。", "没有标点", "x", "word "] {
            let body = unit.repeat(700);
            let chunks = cut("", &body);
            assert!(chunks.len() > 1 && chunks.iter().all(|chunk| size(chunk) <= ROOM), "{unit}");
            assert_eq!(chunks.concat().replace(' ', ""), body.replace(' ', ""));
        }
    }

    #[test]
    fn an_edit_leaves_the_chunks_under_other_headings_as_they_were() {
        let section = |n| format!("## Part {n}\n{}\n", "Some words to fill the part. ".repeat(20));
        let body: String = (0..5).map(section).collect();
        let (before, after) = (cut("", &body), cut("", &body.replacen("Some", "Many more", 1)));
        assert_ne!(before[0], after[0]);
        assert_eq!(before[2..], after[2..]);
    }

    #[test]
    fn a_huge_note_gives_only_its_first_chunks() {
        assert_eq!(cut("", &"1234567890 ".repeat(15 * MOST_CHUNKS)).len(), MOST_CHUNKS);
    }
}
