//! Downloads a model from Hugging Face or a mirror: resumably, and checked against its listing.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::{fmt, iter};

use ring::digest::{Context, SHA1_FOR_LEGACY_USE_ONLY, SHA256};
use serde::Deserialize;

use super::local;
use crate::error;
use crate::error::{At, Error, Result};
use crate::llm::http;
use crate::store::atomic;

const HUB: &str = "https://huggingface.co";
/// Written last, so that a folder without it is never loaded.
const COMPLETE: &str = ".complete";
const BLOCK: usize = 1 << 18;

#[derive(Clone, PartialEq)]
pub struct Repository {
    pub name: String,
    pub folder: PathBuf,
    hub: String,
}

#[derive(Deserialize)]
struct Listed {
    path: String,
    size: u64,
    /// Git's name for the content.
    oid: String,
    lfs: Option<Large>,
}

#[derive(Deserialize)]
struct Large {
    /// The SHA-256 of the content.
    oid: String,
}

impl Listed {
    fn is_in(&self, path: &Path) -> Result<bool> {
        let Some(mut file) = File::open(path).at_optional(path)? else { return Ok(false) };
        let (mut digest, expected) = match &self.lfs {
            Some(large) => (Context::new(&SHA256), &large.oid),
            None => {
                let mut digest = Context::new(&SHA1_FOR_LEGACY_USE_ONLY);
                digest.update(format!("blob {}\0", self.size).as_bytes());
                (digest, &self.oid)
            }
        };
        let mut block = vec![0; BLOCK];
        while let count @ 1.. = file.read(&mut block).at(path)? {
            digest.update(&block[..count]);
        }
        let digest = digest.finish();
        Ok(digest.as_ref().iter().map(|byte| format!("{byte:02x}")).collect::<String>()
            == *expected)
    }
}

impl Repository {
    pub(super) fn new(name: &str, mirror: Option<&str>, models: &Path) -> Result<Self> {
        let plain = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
        };
        if !name.split_once('/').is_some_and(|(owner, model)| plain(owner) && plain(model)) {
            return Err(error!(ModelName, model = name));
        }
        let variable = std::env::var("HF_ENDPOINT").ok().filter(|address| !address.is_empty());
        let hub = match (mirror, variable) {
            (Some(mirror), _) => http::base(mirror, "mirror")?,
            (None, Some(address)) => http::base(&address, "HF_ENDPOINT")?,
            (None, None) => HUB.to_owned(),
        };
        Ok(Self { name: name.to_owned(), folder: models.join(name.replace('/', "--")), hub })
    }

    pub(super) fn is_complete(&self) -> bool {
        self.folder.join(COMPLETE).exists()
    }

    fn failed(&self, cause: impl fmt::Display) -> Error {
        error!(Download, model = self.name, hub = self.hub, cause = cause)
    }

    /// Fetches what is missing or damaged. `report` hears the bytes so far and in all, and stops
    /// the download by returning false.
    pub fn download(&self, report: &mut dyn FnMut(u64, u64) -> bool) -> Result<()> {
        let agent = http::agent();
        let listed = self.listing(&agent)?;
        let wanted = |names: &[&str]| -> Vec<&Listed> {
            listed.iter().filter(|file| names.contains(&&*file.path)).collect()
        };
        let mut needed = iter::once(&local::CONFIG).chain(&local::DATA);
        if let Some(file) = needed.find(|name| wanted(&[name]).is_empty()) {
            return Err(error!(ModelFile, model = self.name, file = file));
        }
        atomic::create_dir(&self.folder)?;
        let path = self.folder.join(".lock");
        let lock = File::create(&path).at(&path)?;
        let (settings, data) = (wanted(&local::SETTINGS), wanted(&local::DATA));
        let (mut done, total) = (0, settings.iter().chain(&data).map(|file| file.size).sum());
        report(0, total);
        lock.lock().at(&path)?;
        let complete = self.folder.join(COMPLETE);
        fs::remove_file(&complete).at_optional(&complete)?;
        for files in [settings, data] {
            for file in files {
                self.fetch(&agent, file, &mut |bytes| report(done + bytes, total))?;
                done += file.size;
            }
            // A model that cannot run here is refused before its weights are fetched.
            local::Layout::read(&self.folder)?;
        }
        atomic::write(&complete, b"")
    }

    fn listing(&self, agent: &ureq::Agent) -> Result<Vec<Listed>> {
        let url = format!("{}/api/models/{}/tree/main?recursive=true", self.hub, self.name);
        let reply = agent.get(url).call().and_then(|mut reply| reply.body_mut().read_to_vec());
        serde_json::from_slice(&reply.map_err(|cause| self.failed(cause))?)
            .map_err(|cause| self.failed(cause))
    }

    fn fetch(
        &self,
        agent: &ureq::Agent,
        listed: &Listed,
        report: &mut dyn FnMut(u64) -> bool,
    ) -> Result<()> {
        let path = self.folder.join(&listed.path);
        if listed.is_in(&path)? {
            return Ok(());
        }
        atomic::create_dir(path.parent().unwrap_or(&self.folder))?;
        let part = path.with_added_extension("part");
        let mut file = File::options().create(true).append(true).open(&part).at(&part)?;
        let mut have = file.metadata().at(&part)?.len();
        if have < listed.size {
            let url = format!("{}/{}/resolve/main/{}", self.hub, self.name, listed.path);
            let mut request = agent.get(url);
            if have > 0 {
                request = request.header("range", format!("bytes={have}-"));
            }
            let reply = request.call().map_err(|cause| self.failed(cause))?;
            if reply.status() != ureq::http::StatusCode::PARTIAL_CONTENT {
                file.set_len(0).at(&part)?;
                have = 0;
            }
            let mut body = reply.into_body().into_reader().take(listed.size - have);
            let mut block = vec![0; BLOCK];
            while let count @ 1.. = body.read(&mut block).map_err(|cause| self.failed(cause))? {
                file.write_all(&block[..count]).at(&part)?;
                have += count as u64;
                if !report(have) {
                    break;
                }
            }
        }
        if have < listed.size {
            return Err(self.failed(std::io::ErrorKind::UnexpectedEof));
        }
        if !listed.is_in(&part)? {
            fs::remove_file(&part).at(&part)?;
            return Err(error!(Checksum, file = listed.path, hub = self.hub));
        }
        file.sync_all().at(&part)?;
        fs::rename(&part, &path).at(&path)
    }
}
