//! One file of the text index. It is written whole and never changed.
//!
//! A header describes the notes. The data behind it holds two lexicons, of signs and of words: their
//! names, one to a line, then where each name's list begins, then the lists. Data is read as it is
//! needed and checked block by block, so damage is noticed and never answers a query.

use crate::os::FileExt;
use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::build::Builder;
use crate::index::entry::take;

/// Raise this when folding, tokens or the layout change. Masking rules are covered by the catalog's
/// number, and letter case by Unicode's.
const FORMAT: u64 = 1;
pub const BLOCK: usize = 8192;
pub const EXTENSION: &str = "segment";

fn checksum(bytes: &[u8]) -> u64 {
    let unicode = u64::from(char::UNICODE_VERSION.0) << 8 | u64::from(char::UNICODE_VERSION.1);
    xxh3_64_with_seed(bytes, FORMAT << 48 | unicode << 32 | crate::index::cache::FORMAT)
}

#[derive(Default)]
pub struct Notes {
    /// A digest of each note's name and stamp.
    pub keys: Vec<u64>,
    /// A digest of its name alone.
    pub names: Vec<u32>,
    pub lengths: Vec<u8>,
    /// The position after each title, tags and body.
    pub field_ends: Vec<u32>,
}

pub struct Segment {
    pub path: PathBuf,
    pub notes: Notes,
    pub size: u64,
    file: File,
    data_start: u64,
    /// Where the names, the offsets and the lists of each lexicon begin, and where the data ends.
    marks: Vec<u32>,
    checksums: Vec<u64>,
}

fn put<T: Copy, const N: usize>(out: &mut Vec<u8>, numbers: &[T], encode: fn(T) -> [u8; N]) {
    out.extend((numbers.len() as u32).to_le_bytes());
    out.extend(numbers.iter().flat_map(|&number| encode(number)));
}

fn get<T, const N: usize>(bytes: &mut &[u8], decode: impl Fn([u8; N]) -> T) -> Option<Vec<T>> {
    let count = u32::from_le_bytes(take(bytes)?) as usize;
    Some(bytes.split_off(..count * N)?.as_chunks().0.iter().map(|&chunk| decode(chunk)).collect())
}

impl Segment {
    pub fn write(dir: &Path, builder: Builder) -> io::Result<()> {
        let (notes, lexicons) = builder.finish();
        let (mut data, mut marks) = (Vec::new(), vec![0]);
        for lists in lexicons {
            data.push(b'\n');
            lists.iter().for_each(|(name, _)| data.extend(name.bytes().chain([b'\n'])));
            marks.push(data.len() as u32);
            let mut offset = (data.len() + 4 * (lists.len() + 1)) as u32;
            for len in lists.iter().map(|(_, list)| list.bytes.len()).chain([0]) {
                data.extend(offset.to_le_bytes());
                offset += len as u32;
            }
            lists.into_iter().for_each(|(_, list)| data.extend(list.bytes));
            marks.push(data.len() as u32);
        }
        let mut header = Vec::new();
        put(&mut header, &notes.keys, u64::to_le_bytes);
        put(&mut header, &notes.names, u32::to_le_bytes);
        put(&mut header, &notes.lengths, u8::to_le_bytes);
        put(&mut header, &notes.field_ends, u32::to_le_bytes);
        put(&mut header, &marks, u32::to_le_bytes);
        put(&mut header, &Vec::from_iter(data.chunks(BLOCK).map(checksum)), u64::to_le_bytes);
        let head = [header.len() as u64, checksum(&header)].map(u64::to_le_bytes);
        let mut temp = tempfile::Builder::new().suffix(".tmp").tempfile_in(dir)?;
        [head.as_flattened(), &header, &data].iter().try_for_each(|part| temp.write_all(part))?;
        match temp.persist(dir.join(format!("{:016x}.{EXTENSION}", fastrand::u64(..)))) {
            // Another process has cleared it away, because some note has changed.
            Err(failed) if failed.error.kind() == io::ErrorKind::NotFound => Ok(()),
            other => Ok(other.map(drop)?),
        }
    }

    /// `None` if it is damaged, or another version's.
    pub fn open(path: &Path, file: File) -> Option<Self> {
        let (size, mut head) = (file.metadata().ok()?.len(), [[0; 8]; 2]);
        file.read_exact_at(head.as_flattened_mut(), 0).ok()?;
        let [len, expected] = head.map(u64::from_le_bytes);
        let mut header = vec![0; Some(len).filter(|&len| len < size)? as usize];
        file.read_exact_at(&mut header, 16).ok()?;
        let bytes = &mut Some(&header[..]).filter(|header| checksum(header) == expected)?;
        let notes = Notes {
            keys: get(bytes, u64::from_le_bytes)?,
            names: get(bytes, u32::from_le_bytes)?,
            lengths: get(bytes, u8::from_le_bytes)?,
            field_ends: get(bytes, u32::from_le_bytes)?,
        };
        let (marks, checksums) = (get(bytes, u32::from_le_bytes)?, get(bytes, u64::from_le_bytes)?);
        let data_start = 16 + len;
        (data_start + u64::from(*marks.last()?) == size).then(|| Self {
            path: path.to_owned(),
            notes,
            size,
            file,
            data_start,
            marks,
            checksums,
        })
    }

    /// Where a lexicon's names are. Its offsets follow them.
    pub fn names(&self, of_words: bool) -> Range<usize> {
        let at = 2 * usize::from(of_words);
        self.marks[at] as usize..self.marks[at + 1] as usize
    }

    /// A range of the data. `None` if it is damaged.
    pub fn read<'a>(&self, range: Range<usize>, buffer: &'a mut Vec<u8>) -> Option<&'a [u8]> {
        let start = range.start / BLOCK * BLOCK;
        let len = range.end.next_multiple_of(BLOCK).min(*self.marks.last()? as usize) - start;
        if buffer.len() < len {
            buffer.resize(len, 0);
        }
        let blocks = &mut buffer[..len];
        self.file.read_exact_at(blocks, self.data_start + start as u64).ok()?;
        let mut pairs = blocks.chunks(BLOCK).zip(&self.checksums[start / BLOCK..]);
        let sound = pairs.all(|(block, expected)| checksum(block) == *expected);
        sound.then(|| &blocks[range.start - start..range.end - start])
    }

    /// Whether every block is as it was written.
    pub fn is_sound(&self) -> bool {
        self.marks
            .last()
            .and_then(|&end| self.read(0..end as usize, &mut Vec::new()).map(drop))
            .is_some()
    }
}
