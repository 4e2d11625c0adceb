//! Reads a session's log: JSON lines, usually as one zstd frame per batch of lines.
//!
//! DSH appends while we read, so the last frame or line may be torn. A log can be very large, and
//! most questions are about its end, so it is read backwards in growing windows.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use memchr::memmem;
use serde::Deserialize;
use zstd::zstd_safe::{DCtx, ResetDirective, find_frame_compressed_size};

use super::children;

const FRAME_MAGIC: [u8; 4] = [0x28, 0xb5, 0x2f, 0xfd];
const FIRST_WINDOW: u64 = 8 << 10;
const LARGEST_WINDOW: u64 = 8 << 20;
/// A few damaged bytes can claim any size.
const LARGEST_BATCH: u64 = 128 << 20;

fn too_large() -> io::Error {
    io::Error::other(crate::t!("log-too-large").to_string())
}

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

#[derive(Default, Deserialize)]
pub struct Stamp {
    pub seq: Option<i64>,
    pub time: Option<i64>,
}

#[derive(Deserialize)]
#[serde(tag = "type", content = "data")]
enum Event {
    #[serde(rename = "session/title")]
    Title { title: String },
}

/// A log, as long as it was when it was opened.
pub struct Log {
    pub path: PathBuf,
    pub len: u64,
    pub modified: Option<SystemTime>,
    file: File,
    compressed: bool,
}

impl Log {
    /// The log in a session's folder. An upgrade leaves the older format beside the newer.
    pub fn open(dir: &Path) -> io::Result<Self> {
        let newest = children(dir).filter_map(format_of).max();
        let (_, compressed, path) = newest.ok_or(io::ErrorKind::NotFound)?;
        let file = File::open(&path)?;
        let about = file.metadata()?;
        Ok(Self { len: about.len(), modified: about.modified().ok(), path, file, compressed })
    }

    pub fn header(&self) -> Option<Header> {
        [1 << 10, 1 << 16].into_iter().find_map(|size| {
            let bytes = self.bytes(0..self.len.min(size)).ok()?;
            serde_json::from_slice(lines(&self.decode(self.batches(&bytes).first()?)).next()?).ok()
        })
    }

    pub fn last_event(&self) -> Stamp {
        self.search_back(|_, batch| {
            lines(batch).rev().filter_map(stamp).find(|it| it.time.is_some())
        })
        .unwrap_or_default()
    }

    /// The last title given. With a checkpoint, only the events after it are read.
    pub fn title(&self, checkpoint: Option<&Checkpoint>) -> Option<String> {
        self.search_back(|_, batch| {
            if let Some(title) = last_title(batch) {
                return Some(Some(title));
            }
            let checkpoint = checkpoint?;
            let first = lines(batch).find_map(|line| stamp(line)?.seq)?;
            (first <= checkpoint.seq).then(|| checkpoint.title.clone())
        })?
    }

    /// Where to start reading to get every event from this time on.
    pub fn offset_of(&self, time: i64) -> u64 {
        let earlier = |batch: &[u8]| lines(batch).find_map(|line| stamp(line)?.time);
        self.search_back(|at, batch| (earlier(batch)? < time).then_some(at)).unwrap_or(0)
    }

    /// Where to start reading to get about this many bytes of the file's end.
    pub fn offset_of_last(&self, bytes: u64) -> io::Result<u64> {
        self.window_before(self.len, bytes).map(|(start, _)| start)
    }

    /// Hands over every line from a batch's start on, and returns where to go on from next time:
    /// the start of a batch that is still being written, whose lines will then come again.
    pub fn read_from(&self, mut offset: u64, mut each: impl FnMut(&[u8])) -> io::Result<u64> {
        let whole = |batch: &[u8]| match self.compressed {
            true => whole_frame(batch).is_some(),
            false => batch.ends_with(b"\n"),
        };
        loop {
            let end = self.len.min(offset + LARGEST_BATCH);
            let bytes = self.bytes(offset..end)?;
            let mut batches = self.batches(&bytes);
            let torn = batches.last().filter(|last| !whole(last)).map_or(0, |last| last.len());
            // One that only the window has cut comes whole in the next.
            if batches.pop_if(|_| torn > 0 && end < self.len).is_some() && batches.is_empty() {
                return Err(too_large());
            }
            for batch in batches.iter().map(|batch| self.decode(batch)) {
                if batch.len() as u64 == LARGEST_BATCH && self.compressed {
                    return Err(too_large());
                }
                lines(&batch).for_each(&mut each);
            }
            offset += (bytes.len() - torn) as u64;
            if end == self.len {
                return Ok(offset);
            }
        }
    }

    /// `look` gets each batch with its offset, the last first.
    fn search_back<T>(&self, look: impl Fn(u64, &[u8]) -> Option<T>) -> Option<T> {
        let (mut end, mut size) = (self.len, FIRST_WINDOW);
        while end > 0 {
            let (start, bytes) = self.window_before(end, size).ok()?;
            let mut at = start + bytes.len() as u64;
            for batch in self.batches(&bytes).into_iter().rev() {
                at -= batch.len() as u64;
                if let Some(found) = look(at, &self.decode(batch)) {
                    return Some(found);
                }
            }
            (end, size) = (start, LARGEST_WINDOW.min(size * 4));
        }
        None
    }

    /// About `size` bytes up to `end`, from the start of a batch on, and where they start.
    fn window_before(&self, end: u64, mut size: u64) -> io::Result<(u64, Vec<u8>)> {
        loop {
            let from = end.saturating_sub(size);
            let mut bytes = self.bytes(from..end)?;
            let start = if from == 0 {
                Some(0)
            } else if self.compressed {
                memmem::find_iter(&bytes, &FRAME_MAGIC)
                    .find(|&at| whole_frame(&bytes[at..]).is_some())
            } else {
                memchr::memchr(b'\n', &bytes).map(|at| at + 1).filter(|&at| at < bytes.len())
            };
            if let Some(start) = start {
                bytes.drain(..start);
                return Ok((from + start as u64, bytes));
            }
            if size >= LARGEST_BATCH {
                return Err(too_large());
            }
            size = LARGEST_BATCH.min(size * 4);
        }
    }

    fn bytes(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let (mut file, len) = (&self.file, range.end.saturating_sub(range.start));
        let mut bytes = Vec::with_capacity(len as usize);
        file.seek(SeekFrom::Start(range.start))?;
        file.take(len).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Frames, or for a plain log its whole lines as one batch and a torn line as another.
    fn batches<'a>(&self, mut bytes: &'a [u8]) -> Vec<&'a [u8]> {
        let mut batches = Vec::new();
        while !bytes.is_empty() {
            let len = if self.compressed {
                // Frames may follow one that a crash has torn.
                whole_frame(bytes).or_else(|| Some(1 + memmem::find(&bytes[1..], &FRAME_MAGIC)?))
            } else {
                memchr::memrchr(b'\n', bytes).map(|at| at + 1)
            };
            let (batch, rest) = bytes.split_at(len.unwrap_or(bytes.len()));
            batches.push(batch);
            bytes = rest;
        }
        batches
    }

    fn decode<'a>(&self, batch: &'a [u8]) -> Cow<'a, [u8]> {
        thread_local! {
            static DECODER: RefCell<DCtx<'static>> = RefCell::default();
        }
        if !self.compressed {
            return batch.into();
        }
        let mut text = Vec::new();
        DECODER.with_borrow_mut(|decoder| {
            if decoder.reset(ResetDirective::SessionOnly).is_ok() {
                // A torn frame still yields the lines before the tear.
                let frame = zstd::Decoder::with_context(batch, decoder);
                let _ = frame.take(LARGEST_BATCH).read_to_end(&mut text);
            }
        });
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

/// The length of the frame that `bytes` start with, if it ends where they do or another begins.
fn whole_frame(bytes: &[u8]) -> Option<usize> {
    let len = find_frame_compressed_size(bytes).ok()?;
    bytes[len..].iter().zip(FRAME_MAGIC).all(|(&byte, magic)| byte == magic).then_some(len)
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
    memchr::memchr_iter(b'\n', batch).chain([batch.len()]).map(|end| {
        &batch[memchr::memrchr(b'\n', &batch[..end]).map_or(0, |newline| newline + 1)..end]
    })
}
