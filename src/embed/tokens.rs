//! Turns text into a model's token ids.
//!
//! For a multilingual Unigram vocabulary of 250,000 pieces, the library takes over a second and
//! 350 MB to build its tokenizer. A text can only be cut into pieces that occur in it, so each text
//! gets a tokenizer with just those, which gives the same tokens.

use foldhash::HashMap;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use tokenizers::pipeline::normalize_all;
use tokenizers::{EncodeOptions, Override, Result, Tokenizer, TruncationParams};

/// The first pieces are in every vocabulary, so that the special tokens among them keep their ids.
const FRONT: u32 = 256;
/// Stands for the space before a word.
const WORD_START: char = '▁';

pub struct Tokens {
    /// With a `vocabulary`, it has only the front pieces and serves to normalise.
    tokenizer: Tokenizer,
    vocabulary: Option<Vocabulary>,
    options: EncodeOptions,
}

/// A `tokenizer.json` whose model is Unigram: only that kind lists its pieces with scores.
#[derive(Deserialize)]
struct File {
    model: Unigram,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

#[derive(Deserialize)]
struct Unigram {
    vocab: Vec<(Box<str>, f64)>,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

struct Vocabulary {
    /// The file without its pieces.
    frame: Value,
    pieces: Vec<(Box<str>, f64)>,
    ids: HashMap<Box<str>, u32>,
    /// In characters.
    longest: usize,
    /// The front pieces, and the rarest, from which an unknown character's score is reckoned.
    always: Vec<u32>,
}

impl Vocabulary {
    fn new(File { model, rest }: File) -> Self {
        let (mut frame, pieces) = (Value::Object(rest), model.vocab);
        frame["model"] = Value::Object(model.rest);
        if let Some(added) = frame["added_tokens"].as_array_mut() {
            added.retain(|token| token["id"].as_u64() < Some(FRONT.into()));
        }
        let numbered = || pieces.iter().zip(0..);
        let rarest = numbered().min_by(|(a, _), (b, _)| a.1.total_cmp(&b.1)).map(|(_, id)| id);
        Self {
            frame,
            ids: numbered().map(|((piece, _), id)| (piece.clone(), id)).collect(),
            longest: pieces.iter().map(|(piece, _)| piece.chars().count()).max().unwrap_or(0),
            always: (0..FRONT).take(pieces.len()).chain(rarest).collect(),
            pieces,
        }
    }

    /// The sorted ids of all pieces that normalised text could be cut into.
    fn occurring_in(&self, text: &str) -> Vec<u32> {
        let (mut ids, mut piece) = (self.always.clone(), String::new());
        for (start, _) in text.char_indices() {
            piece.clear();
            piece.push(WORD_START);
            ids.extend(self.ids.get(&*piece));
            for c in text[start..].chars().take(self.longest) {
                piece.push(if c == ' ' { WORD_START } else { c });
                let forms = [&*piece, &piece[WORD_START.len_utf8()..]];
                ids.extend(forms.into_iter().filter_map(|form| self.ids.get(form)));
            }
        }
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// A tokenizer whose ids are places in `ids`.
    fn tokenizer(&self, ids: &[u32]) -> Result<Tokenizer> {
        let mut file = self.frame.clone();
        let pieces = ids.iter().map(|&id| &self.pieces[id as usize]);
        file["model"]["vocab"] = pieces.map(|(piece, score)| json!([&**piece, score])).collect();
        tokenizers::from_str(&file.to_string())
    }
}

impl Tokens {
    /// From the text of a `tokenizer.json`. Tokens past the first `most` are cut off.
    pub fn parse(json: &str, most: usize) -> Result<Self> {
        let options = EncodeOptions::default()
            .with_padding(Override::Off)
            .with_truncation(TruncationParams::new(most));
        if let Ok(vocabulary) = serde_json::from_str(json).map(Vocabulary::new)
            && let Ok(tokenizer) = vocabulary.tokenizer(&vocabulary.occurring_in(""))
            && ids(&tokenizer, "", &options)?.iter().all(|&special| special < FRONT)
        {
            return Ok(Self { tokenizer, vocabulary: Some(vocabulary), options });
        }
        Ok(Self { tokenizer: tokenizers::from_str(json)?, vocabulary: None, options })
    }

    pub fn of(&self, text: &str) -> Result<Vec<u32>> {
        let Some(vocabulary) = &self.vocabulary else {
            return ids(&self.tokenizer, text, &self.options);
        };
        let kept = vocabulary.occurring_in(&normalize_all(self.tokenizer.get_normalizers(), text)?);
        let places = ids(&vocabulary.tokenizer(&kept)?, text, &self.options)?;
        Ok(places.iter().filter_map(|&place| kept.get(place as usize).copied()).collect())
    }
}

fn ids(tokenizer: &Tokenizer, text: &str, options: &EncodeOptions) -> Result<Vec<u32>> {
    let encodings = tokenizer.encode(text, options).wait()?;
    Ok(encodings.iter().flat_map(|encoding| encoding.ids()).copied().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_text(rng: &mut fastrand::Rng, letters: &str, most: usize) -> String {
        let letters: Vec<char> = letters.chars().collect();
        (0..rng.usize(1..most)).map(|_| letters[rng.usize(..letters.len())]).collect()
    }

    #[test]
    fn a_vocabulary_narrowed_to_a_text_gives_the_tokens_of_the_whole_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let random = (0..3000)
            .map(|n| ["", "▁"][n % 2].to_owned() + &random_text(&mut rng, "abcde会议记录", 5));
        let mut seen = foldhash::HashSet::default();
        let pieces = ["<s>", "</s>", "<unk>", "▁"].map(String::from).into_iter().chain(random);
        let pieces: Vec<String> = pieces.filter(|piece| seen.insert(piece.clone())).collect();
        let vocab: Value = pieces.iter().map(|piece| json!([piece, -12.0 * rng.f64()])).collect();
        let file = json!({
            "version": "1.0",
            "added_tokens": [],
            "normalizer": {"type": "NFKC"},
            "pre_tokenizer": {"type": "Sequence", "pretokenizers": [
                {"type": "WhitespaceSplit"},
                {"type": "Metaspace", "replacement": "▁", "add_prefix_space": true},
            ]},
            "post_processor": {"type": "BertProcessing", "cls": ["<s>", 0], "sep": ["</s>", 1]},
            "model": {"type": "Unigram", "unk_id": 2, "vocab": vocab},
        })
        .to_string();
        let (narrowed, whole) =
            (Tokens::parse(&file, 20).unwrap(), tokenizers::from_str(&file).unwrap());
        assert!(narrowed.vocabulary.is_some() && pieces.len() > 4 * FRONT as usize);
        for _ in 0..100 {
            let text = random_text(&mut rng, "abcdeａｂ会议记录 \n?", 60);
            let expected = ids(&whole, &text, &narrowed.options).unwrap();
            assert_eq!(narrowed.of(&text).unwrap(), expected, "{text:?}");
        }
    }
}
