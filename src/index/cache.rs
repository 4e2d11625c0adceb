//! The catalog on disk: a log of checksummed blocks, in which a later entry replaces an earlier.
//!
//! Appending lets a process that is killed halfway keep what it has read. Nothing here can make an
//! answer wrong, since every entry is checked against its file; so failures are ignored, and
//! processes share the file without a lock.

use std::fs::File;
use std::io::{Read, Write};
use std::path::PathBuf;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::entry::{Entry, take};
use crate::os;
use crate::store::atomic;

/// Raise this when entries or masking rules change: every older block then fails its checksum.
pub(super) const FORMAT: u64 = 5;
const BLOCK_ENTRIES: usize = 1024;

pub struct Cache(pub PathBuf);

#[derive(Default)]
pub(super) struct Loaded {
    /// From the last rewrite: each name once.
    pub base: Vec<Entry>,
    pub appended: Vec<Entry>,
    pub seal: u64,
    /// The file ended after a whole block, so that what is appended can be read.
    pub intact: bool,
}

impl Cache {
    pub(super) fn load(&self) -> Loaded {
        let mut loaded = Loaded::default();
        let Ok(mut file) = File::open(&self.0) else { return loaded };
        let mut block = Vec::new();
        loop {
            let mut head = [0; 16];
            match file.read(&mut head) {
                Ok(0) => return Loaded { intact: true, ..loaded },
                Ok(16) if read_block(&mut file, &head, &mut block, &mut loaded).is_some() => {}
                _ => return loaded,
            }
        }
    }

    pub(super) fn append(&self, entries: &[Entry], seal: u64) -> bool {
        let mut bytes = Vec::new();
        write_blocks(entries, seal, false, &mut bytes);
        File::options()
            .append(true)
            .open(&self.0)
            .and_then(|mut file| file.write_all(&bytes))
            .is_ok()
    }

    pub(super) fn rewrite(&self, entries: &[Entry], seal: u64) -> bool {
        let Some(dir) = self.0.parent().filter(|dir| atomic::create_dir(dir).is_ok()) else {
            return false;
        };
        // A rewrite that was killed leaves its temporary file, with titles that may be secret by now.
        for left in std::fs::read_dir(dir).into_iter().flatten().flatten() {
            if left.path().extension().is_some_and(|extension| extension == "tmp") {
                let _ = std::fs::remove_file(left.path());
            }
        }
        let Ok(mut temp) = tempfile::Builder::new().suffix(".tmp").tempfile_in(dir) else {
            return false;
        };
        let mut bytes = Vec::new();
        let written = entries.chunks(BLOCK_ENTRIES).all(|chunk| {
            bytes.clear();
            write_blocks(chunk, seal, true, &mut bytes);
            temp.write_all(&bytes).is_ok()
        });
        // Renaming over a file makes ext4 flush the new one first, and a cache is not worth the wait.
        written && (os::exchange(temp.path(), &self.0).is_ok() || temp.persist(&self.0).is_ok())
    }
}

fn read_block(
    file: &mut File,
    mut head: &[u8],
    block: &mut Vec<u8>,
    loaded: &mut Loaded,
) -> Option<()> {
    let (len, checksum) =
        (u64::from_le_bytes(take(&mut head)?), u64::from_le_bytes(take(&mut head)?));
    block.clear();
    block.reserve(len.min(1 << 20) as usize);
    file.take(len).read_to_end(block).ok()?;
    let mut bytes =
        Some(&block[..]).filter(|bytes| xxh3_64_with_seed(bytes, FORMAT) == checksum)?;
    loaded.seal = u64::from_le_bytes(take(&mut bytes)?);
    let entries = if take(&mut bytes)? == [1] { &mut loaded.base } else { &mut loaded.appended };
    while !bytes.is_empty() {
        entries.push(Entry::decode(&mut bytes)?);
    }
    Some(())
}

fn write_blocks(entries: &[Entry], seal: u64, base: bool, out: &mut Vec<u8>) {
    let chunks = entries.chunks(BLOCK_ENTRIES).chain(entries.is_empty().then_some(entries));
    for chunk in chunks {
        let mut block = seal.to_le_bytes().to_vec();
        block.push(base.into());
        chunk.iter().for_each(|entry| entry.encode(&mut block));
        out.extend((block.len() as u64).to_le_bytes());
        out.extend(xxh3_64_with_seed(&block, FORMAT).to_le_bytes());
        out.extend(block);
    }
}
