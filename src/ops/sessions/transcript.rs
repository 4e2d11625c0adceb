//! A session's conversation: whole, from some time on, or as it grows.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};

use super::events::{self, Message, Speaker};
use crate::dsh::log::Log;
use crate::error;
use crate::error::{At, Result};
use crate::ops::Notebook;
use crate::store::watch::Bell;

/// This much of a large log's end is read first, so that there is something to show at once.
const FIRST_LOOK: u64 = 128 << 10;
/// Text on a screen is from within this much of the end.
const RECENT: u64 = 1 << 20;

pub enum Growth {
    /// The latest messages of a long conversation. All of them follow.
    Latest(Vec<Message>),
    /// The whole conversation, in place of what came before.
    All(Vec<Message>),
    More(Vec<Message>),
}

/// How far a log has been read.
#[derive(Default)]
struct Progress {
    path: PathBuf,
    offset: u64,
    /// The lines of a torn batch come twice.
    last_event: Option<i64>,
}

impl Progress {
    fn at(offset: u64) -> Self {
        Self { offset, ..Self::default() }
    }

    fn read(&mut self, log: &Log, outputs: bool) -> Result<Vec<Message>> {
        let (mut all, seen) = (Vec::new(), self.last_event);
        let end = log.read_from(self.offset, |line| {
            if let Some((number, messages)) = events::parse(line, outputs)
                && number.is_none_or(|number| Some(number) > seen)
            {
                self.last_event = self.last_event.max(number);
                all.extend(messages);
            }
        });
        (self.offset, self.path) = (end.at(&log.path)?, log.path.clone());
        Ok(all)
    }
}

/// A transcript is followed for as long as this lives.
pub struct Reading(Sender<bool>);

/// The other end of a [`Reading`].
struct Reader {
    dir: PathBuf,
    outputs: bool,
    changes: Receiver<bool>,
}

impl Drop for Reading {
    fn drop(&mut self) {
        let _ = self.0.send(false);
    }
}

impl Reader {
    fn run(
        &self,
        ring: Sender<bool>,
        report: &mut dyn FnMut(Result<Growth>) -> bool,
    ) -> Result<()> {
        // Watching starts before the reading, so that no change falls between the two.
        let bell = Bell::new(move |_| _ = ring.send(true));
        let bell = bell.and_then(|mut bell| bell.add(&self.dir).map(|_| bell));
        let (mut log, mut progress) = (open(&self.dir)?, Progress::default());
        let start = log.offset_of_last(FIRST_LOOK).at(&log.path)?;
        if start > 0 && !report(Progress::at(start).read(&log, self.outputs).map(Growth::Latest)) {
            return Ok(());
        }
        loop {
            // An upgrade of DSH starts a new log, and a repair may shorten one.
            let anew = progress.path != log.path || log.len < progress.offset;
            if anew {
                progress = Progress::default();
            }
            let messages = progress.read(&log, self.outputs)?;
            let wanted = match anew {
                true => report(Ok(Growth::All(messages))),
                false => messages.is_empty() || report(Ok(Growth::More(messages))),
            };
            bell.as_ref().map_err(Clone::clone)?;
            let mut changes = self.changes.recv().into_iter().chain(self.changes.try_iter());
            if !wanted || !changes.all(|goes_on| goes_on) {
                return Ok(());
            }
            log = open(&self.dir)?;
        }
    }
}

fn open(dir: &Path) -> Result<Log> {
    match Log::open(dir) {
        Ok(log) if log.len == 0 || log.header().is_some() => Ok(log),
        Ok(log) => Err(error!(LogDamaged, path = log.path.display())),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            Err(error!(NoLog, session = dir.file_name().unwrap_or_default().display()))
        }
        Err(cause) => Err(cause).at(dir),
    }
}

impl Notebook {
    fn log_dir(&self, session: &str) -> Result<PathBuf> {
        self.dsh.session_dir(session)?.ok_or_else(|| error!(NoLog, session = session))
    }

    /// What the user says to one agent is not for another to read.
    fn readable_log_dir(&self, session: &str) -> Result<PathBuf> {
        if self.agent.as_deref().is_some_and(|own| own != session) {
            return Err(error!(OthersTranscript));
        }
        self.log_dir(session)
    }

    /// The whole conversation of the session with this full id, with what tools gave if `outputs`.
    pub fn transcript(&self, session: &str, outputs: bool) -> Result<Vec<Message>> {
        Progress::default().read(&open(&self.readable_log_dir(session)?)?, outputs)
    }

    /// The end of a conversation, tools' output included, and whether that is all of it.
    pub(super) fn recent_transcript(&self, session: &str) -> Result<(Vec<Message>, bool)> {
        let log = open(&self.readable_log_dir(session)?)?;
        let start = log.offset_of_last(RECENT).at(&log.path)?;
        Ok((Progress::at(start).read(&log, true)?, start == 0))
    }

    /// Reports a conversation and then what is added to it, from a thread of its own, until
    /// `report` returns false or has been told of a failure.
    pub fn follow_transcript(
        &self,
        session: &str,
        outputs: bool,
        mut report: impl FnMut(Result<Growth>) -> bool + Send + 'static,
    ) -> Result<Reading> {
        let (ring, changes) = channel();
        let reader = Reader { dir: self.readable_log_dir(session)?, outputs, changes };
        let reading = Reading(ring.clone());
        std::thread::spawn(move || reader.run(ring, &mut report).map_err(|end| report(Err(end))));
        Ok(reading)
    }

    /// What the user and the agent have said from a time on. Only that part of the log is read.
    pub fn messages(&self, session: &str, since: i64) -> Result<Vec<Message>> {
        let log = open(&self.log_dir(session)?)?;
        let mut messages = Progress::at(log.offset_of(since)).read(&log, false)?;
        messages.retain(|message| message.at >= since && message.speaker != Speaker::Call);
        Ok(messages)
    }

    /// The agent's last words in answer to a request that was sent at `since` or later.
    pub fn last_reply(&self, session: &str, request: &str, since: i64) -> Result<Option<Message>> {
        let messages = self.messages(session, since)?.into_iter();
        let answers = messages.skip_while(|message| message.request.as_deref() != Some(request));
        Ok(answers.skip(1).take_while(|message| message.speaker == Speaker::Agent).last())
    }
}
