//! Reads a session's log: JSON lines, usually as one zstd frame per batch of lines.
//!
//! DSH appends while we read, so the last frame or line may be torn.

use std::borrow::Cow;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use memchr::memmem;
use serde::Deserialize;
use zstd::zstd_safe::{DCtx, ResetDirective, find_frame_compressed_size};

use super::children;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Header {
    pub id: String,
    #[serde(default)]
    pub version: u32,
    #[serde(default)]
    pub created_at: i64,
    #[serde(default)]
    pub cwd: String,
    pub origin: Option<String>,
}

/// A session's title as of one event.
#[derive(Clone, Deserialize)]
pub struct Checkpoint {
    pub seq: i64,
    #[serde(rename = "val")]
    pub title: Option<String>,
}

#[derive(Deserialize)]
struct Stamp {
    seq: Option<i64>,
    time: Option<i64>,
}

#[derive(Deserialize)]
#[serde(tag = "type", content = "data")]
enum Event {
    #[serde(rename = "session/title")]
    Title { title: String },
}

pub struct Log<'a> {
    /// Frames, or for a plain log the whole text as one.
    batches: Vec<&'a [u8]>,
    decoder: Option<&'a mut DCtx<'static>>,
}

/// Keeps its buffers from one log to the next.
#[derive(Default)]
pub struct Reader {
    bytes: Vec<u8>,
    decoder: DCtx<'static>,
}

impl Reader {
    /// The log in a session's folder. An upgrade leaves the older format beside the newer.
    pub fn open(&mut self, dir: &Path) -> Option<Log<'_>> {
        let (_, compressed, path) = children(dir).filter_map(format_of).max()?;
        self.bytes.clear();
        fs::File::open(path).ok()?.read_to_end(&mut self.bytes).ok()?;
        Some(if compressed {
            Log { batches: frames(&self.bytes), decoder: Some(&mut self.decoder) }
        } else {
            Log { batches: vec![&self.bytes], decoder: None }
        })
    }
}

impl<'a> Log<'a> {
    pub fn header(&mut self) -> Option<Header> {
        let first = self.decode(self.batches.first()?);
        serde_json::from_slice(lines(&first).next()?).ok()
    }

    /// The time of the last event.
    pub fn last_time(&mut self) -> Option<i64> {
        self.search_back(|batch| lines(batch).rev().find_map(|line| stamp(line)?.time))
    }

    /// The last title given. With a checkpoint, only the events after it are read.
    pub fn title(&mut self, checkpoint: Option<&Checkpoint>) -> Option<String> {
        self.search_back(|batch| {
            if let Some(title) = last_title(batch) {
                return Some(Some(title));
            }
            let checkpoint = checkpoint?;
            let first = lines(batch).find_map(|line| stamp(line)?.seq)?;
            (first <= checkpoint.seq).then(|| checkpoint.title.clone())
        })?
    }

    fn search_back<T>(&mut self, look: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
        (0..self.batches.len()).rev().find_map(|index| look(&self.decode(self.batches[index])))
    }

    fn decode(&mut self, batch: &'a [u8]) -> Cow<'a, [u8]> {
        let Some(decoder) = &mut self.decoder else { return batch.into() };
        let mut text = Vec::new();
        if decoder.reset(ResetDirective::SessionOnly).is_ok() {
            // A torn frame still yields the lines before the tear.
            let _ = zstd::Decoder::with_context(batch, decoder).read_to_end(&mut text);
        }
        text.into()
    }
}

/// The version and compression that a name such as `session.v4.jsonl.zstd` announces.
fn format_of(path: PathBuf) -> Option<(u32, bool, PathBuf)> {
    let name = path.file_name()?.to_str()?.strip_prefix("session")?;
    let plain = name.strip_suffix(".zstd");
    let version = match plain.unwrap_or(name).strip_suffix(".jsonl")? {
        "" => 0,
        numbered => numbered.strip_prefix(".v")?.parse().ok()?,
    };
    let compressed = plain.is_some();
    path.is_file().then_some((version, compressed, path))
}

fn frames(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut frames = Vec::new();
    while !bytes.is_empty() {
        let (frame, rest) =
            bytes.split_at(find_frame_compressed_size(bytes).unwrap_or(bytes.len()));
        frames.push(frame);
        bytes = rest;
    }
    frames
}

/// Parses only the lines that mention a title event; a message may mention one too.
fn last_title(batch: &[u8]) -> Option<String> {
    const MENTION: &[u8] = b"\"session/title\"";
    let titles = memmem::find_iter(batch, MENTION).filter_map(|at| {
        let start = memchr::memrchr(b'\n', &batch[..at]).map_or(0, |newline| newline + 1);
        let Event::Title { title } = serde_json::from_slice(lines(&batch[start..]).next()?).ok()?;
        Some(title)
    });
    titles.last()
}

fn stamp(line: &[u8]) -> Option<Stamp> {
    serde_json::from_slice(line).ok()
}

fn lines(batch: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    batch.split(|&byte| byte == b'\n')
}
