//! The vectors of notes' chunks: a header, then checksummed slots of one size.
//!
//! A slot that is no longer wanted is zeroed where it lies and used again, so forgetting costs no
//! rewrite. Readers take no lock: a slot that is damaged, half written, or from another model or
//! version fails its checksum and counts as empty. Writers take turns.

use crate::os::FileExt;
use std::fs::{File, TryLockError};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Entry;
use crate::error::{At, Error, Result};
use crate::store::atomic;

/// Raise this when slots, chunking or masking rules change.
const FORMAT: u64 = 1;
const WORD: usize = size_of::<u64>();
/// A checksum, the space and the number of dimensions.
const HEADER: usize = 3 * WORD;
/// A checksum, a [`Label`] and the length of the vector. One byte for each dimension follows.
const SLOT_HEAD: usize = 6 * WORD;

/// Names a note or a chunk without holding its text.
pub fn key(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}

#[derive(Clone, Copy, PartialEq)]
pub struct Label {
    pub note: u64,
    pub chunk: u64,
    /// How many different chunks the note had.
    pub chunks: usize,
    /// The state of the file when it was cut into chunks.
    stamp: u64,
}

impl Label {
    pub fn new(entry: &Entry, chunk: u64, chunks: usize) -> Self {
        Self { note: key(entry.name()), chunk, chunks, stamp: entry.stamp }
    }

    /// Whether the file is known not to have changed, without reading it.
    pub fn is_current(&self, entry: &Entry) -> bool {
        self.stamp != 0 && self.stamp == entry.stamp
    }
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub label: Label,
    place: u64,
}

/// The chunk of a note that is nearest to a query.
#[derive(Clone, Copy)]
pub struct Near {
    pub chunk: u64,
    pub cosine: f32,
}

pub struct Vectors {
    file: File,
    path: PathBuf,
    space: u64,
    /// 0 until there is a vector.
    dimensions: usize,
}

/// The file, locked for changing.
pub struct Writer {
    vectors: Vectors,
    free: Vec<u64>,
    end: u64,
}

fn word(bytes: &[u8], index: usize) -> u64 {
    bytes.as_chunks().0.get(index).copied().map_or(0, u64::from_le_bytes)
}

fn sealed(words: &[u64], rest: &[u8], seed: u64) -> Vec<u8> {
    let mut body: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    body.extend(rest);
    [&xxh3_64_with_seed(&body, seed).to_le_bytes()[..], &body].concat()
}

fn is_sealed(bytes: &[u8], seed: u64) -> bool {
    word(bytes, 0) == xxh3_64_with_seed(&bytes[WORD..], seed)
}

/// A byte for each dimension moves a cosine by about 0.001, and makes the file a quarter the size.
fn quantised(vector: &[f32]) -> Vec<i8> {
    let most = vector.iter().fold(f32::MIN_POSITIVE, |most, x| x.abs().max(most));
    vector.iter().map(|x| (x / most * 127.0).round() as i8).collect()
}

fn dot(a: &[i8], b: &[i8]) -> i32 {
    a.iter().zip(b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
}

fn length(vector: &[i8]) -> f32 {
    (dot(vector, vector) as f32).sqrt().max(1.0)
}

impl Vectors {
    /// `None` if there are no vectors of this space.
    pub fn open(path: &Path, space: u64) -> Option<Self> {
        let vectors = Self::of(File::open(path).ok()?, path);
        (vectors.space == space && vectors.dimensions > 0).then_some(vectors)
    }

    fn of(file: File, path: &Path) -> Self {
        let mut header = [0; HEADER];
        if file.read_exact_at(&mut header, 0).is_err() || !is_sealed(&header, FORMAT) {
            header = [0; HEADER];
        }
        let (space, dimensions) = (word(&header, 1), word(&header, 2) as usize);
        Self { file, path: path.to_owned(), space, dimensions }
    }

    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    fn slot_size(&self) -> usize {
        SLOT_HEAD + self.dimensions
    }

    /// Visits every whole slot, and returns where they end. It reads from the file's position, so
    /// it can be done once.
    fn scan(&self, mut visit: impl FnMut(u64, Option<Label>, &[u8])) -> u64 {
        let mut reader = BufReader::with_capacity(1 << 18, &self.file);
        let (mut bytes, mut place) = (vec![0; self.slot_size()], HEADER as u64);
        if self.dimensions == 0 || reader.read_exact(&mut [0; HEADER]).is_err() {
            return 0;
        }
        while reader.read_exact(&mut bytes).is_ok() {
            let label = is_sealed(&bytes, self.space).then(|| Label {
                note: word(&bytes, 1),
                chunk: word(&bytes, 2),
                chunks: word(&bytes, 3) as usize,
                stamp: word(&bytes, 4),
            });
            visit(place, label, &bytes);
            place += bytes.len() as u64;
        }
        place
    }

    pub fn slots(self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.scan(|place, label, _| slots.extend(label.map(|label| Slot { label, place })));
        slots
    }

    /// By the key of their note, the chunks whose cosine with `query` is at least `least`.
    pub fn near(self, query: &[f32], least: f32) -> HashMap<u64, Vec<Near>> {
        let (query, mut found) = (quantised(query), HashMap::<u64, Vec<Near>>::default());
        let query_length = length(&query);
        self.scan(|_, label, bytes| {
            let Some(Label { note, chunk, .. }) = label else { return };
            let lengths = query_length * f32::from_bits(word(bytes, 5) as u32);
            let cosine = dot(&query, bytemuck::cast_slice(&bytes[SLOT_HEAD..])) as f32 / lengths;
            if cosine >= least {
                found.entry(note).or_default().push(Near { chunk, cosine });
            }
        });
        found
    }
}

impl Writer {
    /// The file and what it holds, or `None` while another has it. Vectors that are not of `space`
    /// are dropped; with no `space`, as while a model is missing, they are kept.
    pub fn lock(path: &Path, space: Option<u64>) -> Result<Option<(Self, Vec<Slot>)>> {
        path.parent().map(atomic::create_dir).transpose()?;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.at(path)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(cause)) => return Err(Error::io(path, &cause)),
        }
        let mut vectors = Vectors::of(file, path);
        if let Some(space) = space.filter(|space| *space != vectors.space) {
            (vectors.space, vectors.dimensions) = (space, 0);
        }
        let (mut slots, mut free, mut damaged) = (Vec::new(), Vec::new(), Vec::new());
        let empty = vec![0; vectors.slot_size()];
        let end = vectors.scan(|place, label, bytes| match label {
            Some(label) => slots.push(Slot { label, place }),
            None if bytes == empty => free.push(place),
            None => damaged.push(place),
        });
        vectors.file.set_len(end).at(path)?;
        let mut writer = Self { vectors, free, end };
        damaged.into_iter().try_for_each(|place| writer.zero(place))?;
        Ok(Some((writer, slots)))
    }

    fn put(&self, place: u64, bytes: &[u8]) -> Result<()> {
        self.vectors.file.write_all_at(bytes, place).at(&self.vectors.path)
    }

    fn zero(&mut self, place: u64) -> Result<()> {
        self.free.push(place);
        self.put(place, &vec![0; self.vectors.slot_size()])
    }

    fn fill(&self, place: u64, label: Label, vector: &[i8]) -> Result<()> {
        let length = length(vector).to_bits().into();
        let words = [label.note, label.chunk, label.chunks as u64, label.stamp, length];
        self.put(place, &sealed(&words, bytemuck::cast_slice(vector), self.vectors.space))
    }

    pub fn forget(&mut self, slot: Slot) -> Result<()> {
        self.zero(slot.place)
    }

    /// Keeps the vector of a chunk that an edit has left alone.
    pub fn relabel(&mut self, slot: Slot, label: Label) -> Result<()> {
        let Vectors { file, path, dimensions, .. } = &self.vectors;
        let mut vector = vec![0; *dimensions];
        file.read_exact_at(&mut vector, slot.place + SLOT_HEAD as u64).at(path)?;
        self.fill(slot.place, label, bytemuck::cast_slice(&vector))
    }

    pub fn add(&mut self, label: Label, vector: &[f32]) -> Result<()> {
        if self.vectors.dimensions == 0 {
            self.put(0, &sealed(&[self.vectors.space, vector.len() as u64], &[], FORMAT))?;
            (self.vectors.dimensions, self.end) = (vector.len(), HEADER as u64);
        } else if self.vectors.dimensions != vector.len() {
            return Err(crate::error!(ModelChanged));
        }
        let place = self.free.pop().unwrap_or(self.end);
        self.end = self.end.max(place + self.vectors.slot_size() as u64);
        self.fill(place, label, &quantised(vector))
    }
}
