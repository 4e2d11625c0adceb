//! Jobs on disk, each a folder in `.dsh-notes/jobs`.
//!
//! `job.json` says what to do and never changes. `steps.jsonl` gains a line for each finished step,
//! and `replies` keeps what the model said, so that nothing is paid for twice. Whoever runs the job
//! holds `lock`, which a crash releases. `cancel` asks them to stop.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Question;
use crate::error;
use crate::error::{At, Error, Result};
use crate::note::new_id;
use crate::store::{Lock, Store, atomic, json, lock};
use crate::workflow::Options;

/// Someone who only looks whether a job is running holds its lock for a moment.
const LOCK_PATIENCE: Duration = Duration::from_millis(500);

#[derive(Default, Serialize, Deserialize)]
pub struct Order {
    pub workflow: String,
    pub options: Options,
    /// The agent that started it.
    pub session: Option<String>,
    pub created: i64,
    /// The notes of each step.
    pub steps: Vec<Vec<String>>,
}

/// How a step ended. The texts are masked.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Checkpoint {
    pub step: usize,
    pub plan: Option<String>,
    pub remarks: Vec<String>,
    /// An error's code and details.
    pub failure: Option<(String, Vec<(String, String)>)>,
}

pub struct Job {
    pub id: String,
    pub order: Order,
    dir: PathBuf,
}

pub fn ids(store: &Store) -> Vec<String> {
    let dirs = fs::read_dir(store.state("jobs")).into_iter().flatten().flatten();
    let jobs = dirs.filter(|dir| dir.path().join("job.json").exists());
    jobs.filter_map(|dir| dir.file_name().into_string().ok()).collect()
}

impl Job {
    pub fn create(store: &Store, order: Order) -> Result<Self> {
        let id = new_id("j", order.created, fastrand::u64(..));
        let dir = store.state("jobs").join(&id);
        atomic::create_dir(&dir.join("replies"))?;
        json::write(&dir.join("job.json"), &order)?;
        Ok(Self { id, order, dir })
    }

    /// `id` is one of [`ids`].
    pub fn read(store: &Store, id: &str) -> Result<Self> {
        let dir = store.state("jobs").join(id);
        Ok(Self { id: id.to_owned(), order: json::read(&dir.join("job.json"))?, dir })
    }

    pub fn remove(self) -> Result<()> {
        fs::remove_dir_all(&self.dir).at(&self.dir)
    }

    /// Takes the job on, which also withdraws an earlier request to stop.
    pub fn claim(&self) -> Result<Lock> {
        let held = Lock::take(&self.dir.join("lock"), LOCK_PATIENCE)?;
        let held = held.ok_or_else(|| error!(JobRunning, job = self.id))?;
        let cancel = self.dir.join("cancel");
        fs::remove_file(&cancel).at_optional(&cancel)?;
        Ok(held)
    }

    pub fn is_running(&self) -> bool {
        lock::is_held(&self.dir.join("lock"))
    }

    pub fn cancel(&self) -> Result<()> {
        atomic::write(&self.dir.join("cancel"), b"")
    }

    pub fn is_cancelled(&self) -> bool {
        self.dir.join("cancel").exists()
    }

    /// The latest for each step. A line that a crash tore is skipped.
    pub fn checkpoints(&self) -> Vec<Option<Checkpoint>> {
        let mut latest = vec![None; self.order.steps.len()];
        let bytes = fs::read(self.dir.join("steps.jsonl")).unwrap_or_default();
        let lines = bytes.split(|&byte| byte == b'\n');
        for checkpoint in lines.filter_map(|line| serde_json::from_slice::<Checkpoint>(line).ok()) {
            if let Some(slot) = latest.get_mut(checkpoint.step) {
                *slot = Some(checkpoint);
            }
        }
        latest
    }

    pub fn record(&self, _: &Lock, checkpoint: &Checkpoint) -> Result<()> {
        let path = self.dir.join("steps.jsonl");
        let line = serde_json::to_string(checkpoint).map_err(|e| Error::damaged(&path, e))?;
        let mut file = File::options().create(true).append(true).open(&path).at(&path)?;
        // The line end comes first, to close a torn line.
        file.write_all(format!("\n{line}").as_bytes()).and_then(|()| file.sync_data()).at(&path)
    }

    fn reply_path(&self, Question { system, user }: &Question) -> PathBuf {
        let key = xxhash_rust::xxh3::xxh3_128(format!("{system}\0{user}").as_bytes());
        self.dir.join("replies").join(format!("{key:032x}"))
    }

    pub fn reply(&self, question: &Question) -> Option<String> {
        fs::read_to_string(self.reply_path(question)).ok()
    }

    pub fn keep_reply(&self, question: &Question, reply: &str) -> Result<()> {
        atomic::write(&self.reply_path(question), reply.as_bytes())
    }

    pub fn forget_reply(&self, question: &Question) {
        let _ = fs::remove_file(self.reply_path(question));
    }
}
