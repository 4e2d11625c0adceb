//! Records a dispatch, claims it, and sends it.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use super::claims::{self, Claim, Files};
use super::draft::Way;
use super::sheet::Sheet;
use super::{Ended, Outgoing, TaskRow};
use crate::dsh::headless::{Ending, Launcher};
use crate::dsh::socket::NewSession;
use crate::error::{At, Error, Kind, Result};
use crate::history::plans::FileChange;
use crate::note::{Document, Key, short_session};
use crate::ops::{Notebook, now};
use crate::schedule::{
    self, Outcome, Phase, Record, Records, Rule, Schedule, Setup, Target, run_log, words,
};
use crate::secret::{Masked, scrub};
use crate::{error, t, text};

fn some(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

fn workspace(dir: &str) -> Masked {
    scrub(Path::new(dir).file_name().unwrap_or_default().display())
}

/// The records that a change adds.
fn added(change: &FileChange) -> Vec<Record> {
    let old = change.before.as_ref().and_then(|note| Records::of(note).ok()).unwrap_or_default();
    let new = Records::of(&change.after).unwrap_or_default();
    let is_new =
        |record: &&Record| record.is_unsent() && old.iter().all(|old| old.id() != record.id());
    new.iter().filter(is_new).cloned().collect()
}

impl Notebook {
    /// Sends what was drafted. An agent's dispatch waits for the user's yes instead.
    pub fn dispatch(&self, outgoing: &Outgoing) -> Result<TaskRow> {
        let (name, id) = (outgoing.note.name(), outgoing.record.id());
        let mut record = outgoing.record.clone();
        record.set_machine(&self.machine()?);
        let add = |sheet: &mut Sheet| {
            let shown = |note: &Document| {
                (note.masked_title(), note.masked_body(), note.flag(Key::Deleted))
            };
            if shown(&sheet.note) != shown(&outgoing.note) {
                return Err(error!(PreviewStale, note = name));
            }
            sheet.records.add(record.clone());
            if record.is_queued() {
                sheet.log_sent(id);
            }
            Ok(())
        };
        if self.is_agent() {
            self.refuse_repeated_request(name, &record)?;
            self.modify(name, |note| {
                let mut sheet = Sheet::of(note.clone())?;
                add(&mut sheet)?;
                sheet.records.store(note)
            })?;
        } else {
            self.on_sheet(name, add)?;
        }
        self.deliver(name, id, Some(&outgoing.message.text), false)?;
        self.task_of(name, id)
    }

    /// Asking again gives the plan that already waits, although each request has an id of its own.
    fn refuse_repeated_request(&self, name: &str, record: &Record) -> Result<()> {
        let essence = |record: &Record| {
            (
                record.session().to_owned(),
                record.instruction().to_owned(),
                record.setup(),
                record.phase(),
            )
        };
        let current = self.read(name)?.revision();
        let same = |change: &FileChange| {
            change.before.as_ref().map(Document::revision) == Some(current)
                && added(change).iter().any(|old| essence(old) == essence(record))
        };
        let mut own = self.waiting().into_iter().filter(|plan| plan.request.session == self.agent);
        let plan =
            own.find(|plan| plan.request.changes().is_ok_and(|changes| changes.iter().any(same)));
        plan.map_or(Ok(()), |plan| Err(error!(Waiting, plan = plan.id)))
    }

    /// What approving a change would send, in sentences.
    pub fn dispatch_effects(&self, change: &FileChange) -> Vec<Masked> {
        let preset = |setup: &Setup| {
            some(&setup.preset).map(|preset| t!("dispatch-effect-preset", preset = preset))
        };
        let told = |instruction: &str| {
            some(instruction)
                .map(|text| t!("dispatch-effect-instruction", text = text::one_line(text)))
        };
        let mut effects = Vec::new();
        for record in added(change) {
            effects.push(match record.session() {
                "" => t!(
                    "dispatch-effect-new",
                    path = self.short_path(Path::new(&record.setup().cwd))
                ),
                id => t!(
                    "dispatch-effect-session",
                    session = record.session_name(),
                    id = short_session(id)
                ),
            });
            effects.extend(preset(&record.setup()).into_iter().chain(told(record.instruction())));
        }
        let declared = |note: &Document| {
            Schedule::of(note)?.declaration().ok().filter(|declared| declared.enabled)
        };
        if let Some(new) = declared(&change.after)
            .filter(|new| change.before.as_ref().and_then(declared).as_ref() != Some(new))
        {
            effects.push(t!(
                "dispatch-effect-schedule",
                rule = words::describe(&new.rule),
                target = self.describe_target(&new.target)
            ));
            effects.extend(preset(&new.setup).into_iter().chain(told(&new.instruction)));
        }
        // The diff has only what changes, and the text that would be sent may not.
        if !effects.is_empty() {
            let body = change.after.masked_body().for_people();
            let start = text::one_line(text::utf16_prefix(body.trim(), 400));
            effects.push(t!(
                "dispatch-effect-text",
                count = body.trim().chars().count(),
                text = text::clip(&start, 240)
            ));
        }
        effects
    }

    /// Has the dispatches that the user has just approved sent. If this fails, the next look at
    /// the schedules finds them.
    pub fn start_approved(&self, changes: &[FileChange]) {
        for change in changes {
            for record in added(change) {
                let _ = self.start_sender(change.after.name(), record.id(), None);
            }
        }
    }

    /// Starts a process that outlives this one and calls [`Notebook::deliver_and_wait`].
    fn start_sender(&self, name: &str, id: &str, text: Option<&Masked>) -> Result<()> {
        let mut child = self.start_detached(&["bridge", "deliver"], Stdio::piped())?;
        let request = json!({"note": name, "id": id, "text": text});
        let written =
            child.stdin.take().into_iter().try_for_each(|mut input| writeln!(input, "{request}"));
        std::thread::spawn(move || child.wait());
        written.at(Path::new("stdin"))
    }

    /// Sends a due dispatch, and stays for the whole of a headless run. `text` is what the user
    /// saw in the preview.
    pub fn deliver_and_wait(&self, name: &str, id: &str, text: Option<&str>) -> Result<()> {
        self.deliver(name, id, text.filter(|_| !self.is_agent()).map(scrub).as_ref(), true)
    }

    /// Does nothing unless the record is due and this machine's. Failing to send is not an error
    /// here: it goes into the record.
    pub(super) fn deliver(
        &self,
        name: &str,
        id: &str,
        previewed: Option<&Masked>,
        wait: bool,
    ) -> Result<()> {
        let mut sheet = Sheet::of(self.read(name)?)?;
        let is_due = |record: &&mut Record| {
            record.phase() == Some(Phase::Due) && self.is_here(record.machine())
        };
        let Some(record) = sheet.records.find(id).filter(is_due).cloned() else { return Ok(()) };
        let prepared = self.way(&sheet.note, &record).and_then(|way| {
            let compose = || self.message(&sheet.note, &record, &way).map(|message| message.text);
            Ok((previewed.cloned().map_or_else(compose, Ok)?, way))
        });
        let (text, way) = match prepared {
            Ok((_, Way::Headless(..))) if !wait => return self.start_sender(name, id, previewed),
            Ok(prepared) => prepared,
            Err(cause) => return self.put_off(name, id, &cause),
        };
        let Some(_sending) = self.claim(name, id, &way)? else { return Ok(()) };
        let session = some(record.session()).map(short_session);
        let _ = self.store.change_telemetry(now(), |telemetry| {
            telemetry.receive("mount", &[name], session, now())
        });
        claims::forget_old(&self.store);
        let (bridge, session) = match &way {
            Way::Session(bridge, session) => (bridge, Ok(session.session_id.to_string())),
            Way::New(bridge, dir) => (bridge, self.open_session(&sheet.note, &record, bridge, dir)),
            Way::Headless(launcher, dir) => {
                return self.run_headless(
                    name,
                    id,
                    launcher,
                    &text,
                    &Setup { cwd: dir.clone(), ..record.setup() },
                );
            }
        };
        let sent = session.map_err(|cause| (Outcome::Failed, cause)).and_then(|session| {
            bridge.prompt(&session, id, &text, self.root()).map_err(|cause| match cause.kind {
                Kind::DshSilent => (Outcome::Uncertain, cause),
                _ => (Outcome::Failed, cause),
            })
        });
        self.on_sheet(name, |sheet| {
            // The receipt may have come before DSH's answer to us.
            let unheard =
                sheet.records.find(id).filter(|record| record.phase() == Some(Phase::Sending));
            match (unheard, &sent) {
                (Some(record), Ok(())) => record.advance(Phase::Sent),
                (Some(_), Err((outcome, cause))) => fail(sheet, id, *outcome, &cause.message()),
                (None, _) => {}
            }
            Ok(())
        })
    }

    /// It stays due if the cause may pass.
    fn put_off(&self, name: &str, id: &str, cause: &Error) -> Result<()> {
        self.on_sheet(name, |sheet| {
            match sheet.records.find(id).filter(|record| record.is_unsent()) {
                Some(record) if matches!(cause.kind, Kind::NoDsh | Kind::BridgeOutdated) => {
                    record.set_detail(&cause.message());
                }
                Some(_) => fail(sheet, id, Outcome::Failed, &cause.message()),
                None => {}
            }
            Ok(())
        })
    }

    /// `None` if it is not ours to send after all.
    fn claim(&self, name: &str, id: &str, way: &Way) -> Result<Option<File>> {
        let files = Files::of(&self.store, id)?;
        self.on_sheet(name, |sheet| {
            let Some(record) =
                sheet.records.find(id).filter(|record| record.phase() == Some(Phase::Due))
            else {
                return Ok(None);
            };
            if sheet.note.flag(Key::Deleted) || record.is_firing() && schedule::is_over(&sheet.note)
            {
                sheet.close(id, Outcome::Aborted, &t!("task-withdrawn"));
                return Ok(None);
            }
            let Some(lock) = files.claim(&Claim { note: name.to_owned(), at: record.at() })? else {
                fail(sheet, id, Outcome::Uncertain, &t!("task-cut-off"));
                return Ok(None);
            };
            record.advance(Phase::Sending);
            if let Way::Headless(_, dir) = way {
                record.set_headless(true);
                record.unaim();
                record.place("", "", &workspace(dir));
                record.advance(Phase::Running);
            }
            if let Some(schedule) = sheet.schedule.as_mut().filter(|_| record.is_firing()) {
                schedule.ran("sent", id, now());
            }
            if !matches!(way, Way::New(..)) {
                sheet.log_sent(id);
            }
            Ok(Some(lock))
        })
    }

    fn open_session(
        &self,
        note: &Document,
        record: &Record,
        bridge: &crate::dsh::Bridge,
        dir: &str,
    ) -> Result<String> {
        let (setup, name) = (record.setup(), note.name());
        let title = text::clip(&run_log::title_of(note), 60).into_owned();
        let tail = &name[name.floor_char_boundary(name.len().saturating_sub(6))..];
        let title =
            scrub(if record.is_firing() { format!("定时 · {title} · {tail}") } else { title });
        let session = bridge.create(&NewSession {
            cwd: dir,
            title: Some(&title),
            provider: some(&setup.provider),
            model: some(&setup.model),
            preset: some(&setup.preset),
        })?;
        self.on_sheet(name, |sheet| {
            sheet
                .records
                .find(record.id())
                .into_iter()
                .for_each(|record| record.place(&session, &title, &workspace(dir)));
            sheet.log_sent(record.id());
            let repeats = |schedule: &&mut Schedule| {
                let declared = schedule.declaration();
                declared.is_ok_and(|declared| {
                    declared.target == Target::New && matches!(declared.rule, Rule::Every { .. })
                })
            };
            if let Some(schedule) =
                sheet.schedule.as_mut().filter(|_| record.is_firing()).filter(repeats)
            {
                schedule.dedicate(&session);
            }
            Ok(())
        })?;
        Ok(session)
    }

    fn run_headless(
        &self,
        name: &str,
        id: &str,
        launcher: &Launcher,
        text: &Masked,
        setup: &Setup,
    ) -> Result<()> {
        let (files, start) = (Files::of(&self.store, id)?, now());
        let run = launcher
            .run(&self.dsh, id, text, setup, |pid| _ = files.write("pid", &pid.to_string()));
        let ms = (now() - start).unsigned_abs();
        let logged = self.dsh.find_run(text, start, files.read("session").as_deref());
        self.on_sheet(name, |sheet| {
            if let (Some(record), Some((session, _))) = (sheet.records.find(id), &logged) {
                record.set_session(session);
            }
            run.as_ref()
                .err()
                .into_iter()
                .for_each(|cause| fail(sheet, id, Outcome::Failed, &cause.message()));
            Ok(())
        })?;
        let Ok(Ending { reason, reply, detail }) = &run else { return Ok(()) };
        let cut_short = *reason == "completed" && logged.is_some_and(|(_, completed)| !completed);
        self.turn_ended(
            id,
            "",
            &Ended { reason: if cut_short { "aborted" } else { reason }, detail, reply, ms },
        )
    }
}

/// Closes a dispatch that did not get through, and tells its schedule.
pub(super) fn fail(sheet: &mut Sheet, id: &str, outcome: Outcome, detail: &str) {
    sheet.close(id, outcome, detail);
    let fired = sheet.records.find(id).is_some_and(|record| record.is_firing());
    sheet
        .schedule
        .iter_mut()
        .filter(|_| fired)
        .for_each(|schedule| schedule.failed(detail, id, now()));
}
