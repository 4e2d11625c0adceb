//! How well a note answers a query. It depends on that note alone, so the index and a read of the
//! file come to the same result.

use super::fold::{TAG_BREAK, fold};
use super::{Query, Term};

/// Why a note is a hit, best first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The title holds every word.
    #[default]
    Title,
    /// Title and tags hold every word between them.
    Tags,
    Body,
    /// The letters spell the title's Chinese, in pinyin or initials.
    Pinyin,
    /// The title holds the letters in order, but not side by side.
    Fuzzy,
    /// It was found only by what it means.
    Meaning,
}

impl Rank {
    /// The name of a hit that does not hold the words. `None` for one that does.
    pub fn badge(self) -> Option<&'static str> {
        match self {
            Self::Title | Self::Tags | Self::Body => None,
            Self::Pinyin => Some("pinyin"),
            Self::Fuzzy => Some("fuzzy"),
            Self::Meaning => Some("semantic"),
        }
    }
}

/// A note's title, tags and body, masked and then folded.
pub struct Fields(pub [String; 3]);

impl Fields {
    /// `tags` has one to a line.
    pub fn new(title: &str, tags: &str, body: &str) -> Self {
        let tags: Vec<String> = tags.split('\n').map(fold).collect();
        Self([fold(title), tags.join(TAG_BREAK), fold(body)])
    }

    /// The body's length in doublings above a kilobyte. Being coarse, it lets notes of about one
    /// size tie, and then the newer comes first.
    pub fn length(&self) -> u8 {
        (self.0[2].len() >> 10).checked_ilog2().map_or(0, |log| log as u8 + 1)
    }
}

/// A note's result over the terms weighed so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub rank: Rank,
    pub score: u32,
    pub lacks_a_word: bool,
    pub excluded: bool,
}

/// BM25's term frequency factor (k₁ = 1.2, b = 0.75), in thousandths.
pub fn relevance(count: u32, length: u8) -> u32 {
    let (count, length) = (count as f32, (1u32 << length.min(30)) as f32);
    (1000.0 * count / (count + 0.3 + 0.9 * length)) as u32
}

impl Standing {
    /// `counts` is how often the term occurs in title, tags and body.
    #[inline]
    pub fn weigh(&mut self, term: &Term, counts: [u32; 3], length: u8) {
        let [title, tags, body] = counts;
        match (counts != [0; 3], term.excludes) {
            (found, true) => self.excluded |= found,
            (false, false) => self.lacks_a_word = true,
            (true, false) => {
                let (rank, points) = match (title, tags) {
                    (1.., _) => (Rank::Title, 2000),
                    (_, 1..) => (Rank::Tags, 1000),
                    _ => (Rank::Body, 0),
                };
                self.rank = self.rank.max(rank);
                self.score += points + relevance(body, length);
            }
        }
    }
}

impl Query {
    pub fn standing(&self, fields: &Fields) -> Standing {
        let mut standing = Standing::default();
        for term in self.terms() {
            let counts = fields.0.each_ref().map(|text| term.places(text).count() as u32);
            standing.weigh(term, counts, fields.length());
        }
        standing
    }
}
