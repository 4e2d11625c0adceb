//! What a dispatch would send and by which way, worked out before anything is written.

use std::path::Path;

use super::guarded;
use crate::dsh::headless::{Launcher, MAX_TASK_BYTES};
use crate::dsh::{Bridge, Problem};
use crate::error::Result;
use crate::note::{Document, Key, new_id};
use crate::ops::sessions::{Quote, SessionRow};
use crate::ops::{Notebook, now};
use crate::schedule::message::{self, Message, Parts};
use crate::schedule::record::ID_PREFIX;
use crate::schedule::{Phase, Record, Setup};
use crate::secret::{Masked, scrub, span_count};
use crate::{error, t, text};

const DIGEST_MS: i64 = 30 * 60 * 1000;
const MAX_INSTRUCTION: usize = 4000;

#[derive(Clone, Default)]
pub struct Order {
    /// An id or a title; `None` for a new session.
    pub session: Option<String>,
    /// Leave it for the session's next activity.
    pub later: bool,
    /// Use a DSH of its own even if one is running.
    pub headless: bool,
    pub instruction: String,
    pub setup: Setup,
}

/// A dispatch that is ready to go. Its message is sent as it stands here.
#[derive(Clone)]
pub struct Outgoing {
    pub message: Message,
    /// Where it will go, in a sentence.
    pub about: Masked,
    pub(super) note: Document,
    pub(super) record: Record,
}

pub(super) enum Way {
    Session(Bridge, SessionRow),
    /// In this directory.
    New(Bridge, String),
    Headless(Launcher, String),
}

pub(super) fn instruction(text: &str) -> Result<Masked> {
    if text.chars().count() > MAX_INSTRUCTION {
        return Err(error!(InstructionTooLong, count = MAX_INSTRUCTION));
    }
    // Masking a named value takes the rest of its line, which may be the point of the instruction.
    if crate::secret::Raw::new(crate::secret::scrub(text).to_string()).holds_credential() {
        return Err(error!(InstructionMasked));
    }
    Ok(guarded(text.trim()))
}

/// The session that a note was made in, or quotes.
pub(super) fn origin_of(note: &Document) -> Option<String> {
    let own = Some(note.get(Key::SessionId).into_owned()).filter(|id| !id.is_empty());
    own.or_else(|| Quote::of(note).map(|quote| quote.source.session))
}

impl Notebook {
    /// A new session works in `setup.cwd`, else where the note was made, else in `fallback`.
    pub fn draft_dispatch(
        &self,
        note: &Document,
        order: &Order,
        fallback: &Path,
    ) -> Result<Outgoing> {
        if note.flag(Key::Deleted) {
            return Err(error!(Trashed, note = note.name()));
        }
        order.setup.check(order.session.is_none())?;
        let setup = match order.session {
            Some(_) => Setup::default(),
            None => self.placed(&order.setup, note, fallback)?,
        };
        let id = new_id(ID_PREFIX, now(), fastrand::u64(..));
        let mut record = Record::new(&id, &instruction(&order.instruction)?, &setup, now());
        record.set_headless(order.headless);
        record.set_after_resolved(note.status() == "resolved");
        if let Some(wanted) = &order.session {
            let session = self.find_session(wanted)?;
            record.aim_at(&session.session_id, &session.name, &session.workspace);
        }
        let name = text::one_line(record.session_name());
        let (about, message) = if order.later && order.session.is_some() {
            self.require_current_bridge()?;
            record.advance(Phase::Held);
            (t!("dispatch-way-held", session = name), self.parts(note, &record).compose())
        } else {
            let way = self.way(note, &record)?;
            let about = match &way {
                Way::Session(_, session) if session.running => {
                    t!("dispatch-way-busy", session = name)
                }
                Way::Session(_, session) if session.live => t!("dispatch-way-live", session = name),
                Way::Session(..) => t!("dispatch-way-dormant", session = name),
                Way::New(_, dir) => t!("dispatch-way-new", path = self.short_path(Path::new(dir))),
                Way::Headless(_, dir) => {
                    let path = self.short_path(Path::new(dir));
                    match order.session {
                        Some(_) => t!("dispatch-way-instead", session = name, path = path),
                        None => t!("dispatch-way-headless", path = path),
                    }
                }
            };
            (about, self.message(note, &record, &way)?)
        };
        Ok(Outgoing { message, about, note: note.clone(), record })
    }

    /// `setup` with the directory that its session will work in.
    pub(super) fn placed(&self, setup: &Setup, note: &Document, fallback: &Path) -> Result<Setup> {
        let made_in = note.get(Key::Cwd);
        let dir = match (&*setup.cwd, Path::new(&*made_in)) {
            ("", made_in) if made_in.is_absolute() && made_in.is_dir() => made_in.to_owned(),
            ("", _) => fallback.to_owned(),
            (asked, _) => self.expand(Path::new(asked)),
        };
        let real = dir.canonicalize().ok().filter(|real| real.is_dir());
        let cwd = real.and_then(|real| real.into_os_string().into_string().ok());
        Ok(Setup {
            cwd: cwd.ok_or_else(|| error!(NoDirectory, path = dir.display()))?,
            ..setup.clone()
        })
    }

    /// A bridge from before dispatching has no socket, so a DSH that runs with it looks like none.
    fn require_current_bridge(&self) -> Result<()> {
        let problems =
            self.dsh.status(self.root()).map(|status| status.problems).unwrap_or_default();
        let outdated = problems.contains(&Problem::BridgeOutdated) && self.dsh.bridge().is_none();
        if outdated { Err(error!(BridgeOutdated)) } else { Ok(()) }
    }

    pub(super) fn way(&self, note: &Document, record: &Record) -> Result<Way> {
        let gone = |_| error!(TargetGone, session = record.session_name());
        let aimed = Some(record.session()).filter(|id| !id.is_empty());
        let session = aimed.map(|id| self.find_session(id).map_err(gone)).transpose()?;
        let bridges = if record.is_headless() { Vec::new() } else { self.dsh.bridges() };
        let has_it = |bridge: &&Bridge| {
            bridge.loaded().is_ok_and(|loaded| loaded.iter().any(|live| Some(&*live.id) == aimed))
        };
        let bridge =
            bridges.iter().filter(|_| bridges.len() > 1).find(has_it).or(bridges.first()).cloned();
        let dir = |cwd: String| {
            let setup = Setup { cwd, ..Setup::default() };
            self.placed(&setup, note, Path::new(&*note.get(Key::Cwd))).map(|setup| setup.cwd)
        };
        match (bridge, session) {
            (Some(bridge), Some(session)) => Ok(Way::Session(bridge, session)),
            (Some(bridge), None) => Ok(Way::New(bridge, dir(record.setup().cwd)?)),
            (None, session) => {
                if session.is_some() {
                    self.require_current_bridge()?;
                }
                let cwd = session.map_or(record.setup().cwd, |session| session.cwd.to_string());
                let command = self.config().dsh_command.clone().unwrap_or_else(|| "dsh".into());
                Ok(Way::Headless(Launcher::find(&command)?, dir(cwd)?))
            }
        }
    }

    fn parts(&self, note: &Document, record: &Record) -> Parts {
        let trimmed = |text: &Masked| text.map(|text| text.trim().to_owned());
        let paragraphs =
            |parts: &[Masked]| Masked::join(parts.iter().filter(|part| !part.is_empty()), "\n\n");
        let (task, context) = match Quote::of(note) {
            Some(quote) => {
                let passage = quote.passage.map(crate::text::quoted);
                let led = |lead: Masked, text: &Masked| match text.is_empty() {
                    true => Masked::default(),
                    false => Masked::join([&lead, text], "\n"),
                };
                let context = [
                    led(t!("dispatch-text-question"), &quote.question),
                    led(t!("dispatch-text-message"), &quote.message),
                ];
                (paragraphs(&[trimmed(&quote.remark), trimmed(&passage)]), paragraphs(&context))
            }
            None => (trimmed(&note.masked_body()), Masked::default()),
        };
        Parts {
            id: scrub(note.name()),
            title: note.masked_title().map(text::one_line),
            spans: span_count(note.body()),
            instruction: guarded(record.instruction()),
            scheduled: record.is_firing(),
            assets: task.contains("](assets/").then(|| scrub(self.root().join("assets").display())),
            task,
            context,
            ..Parts::default()
        }
    }

    pub(super) fn message(&self, note: &Document, record: &Record, way: &Way) -> Result<Message> {
        let parts = self.parts(note, record);
        let (Way::New(_, dir) | Way::Headless(_, dir)) = way else { return Ok(parts.compose()) };
        // A run that stands in for a session is told what that session knew.
        let origin = Some(record.session().to_owned())
            .filter(|id| !id.is_empty())
            .or_else(|| origin_of(note));
        let digest = origin.and_then(|session| self.digest(&session)).unwrap_or_default();
        let status =
            self.status(Path::new(dir))?.map(|status| status.labelled()).unwrap_or_default();
        let message = Parts { opening: true, digest, status, ..parts }.compose();
        if matches!(way, Way::Headless(..)) && message.text.len() > MAX_TASK_BYTES {
            return Err(error!(TaskTooLong, size = text::byte_size(MAX_TASK_BYTES as u64)));
        }
        Ok(message)
    }

    /// What was said in the half hour up to a session's last activity.
    fn digest(&self, session: &str) -> Option<Vec<Masked>> {
        let since = self.session(session).ok()?.filter(|_| self.may_read(session))?.updated_ms()?
            - DIGEST_MS;
        let line = |said: &crate::ops::sessions::Message| {
            message::digest_line(&t!(&format!("dispatch-text-{}", said.speaker.name())), &said.text)
        };
        Some(self.messages(session, since).ok()?.iter().map(line).collect())
    }
}
