//! Runs one task in a DSH of its own, for when none is running.

use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::{Value, json};

use super::Home;
use super::log::Log;
use crate::error;
use crate::error::{At, Result};
use crate::schedule::Setup;
use crate::secret::Masked;

/// Tells the bridge's calls from a headless DSH which dispatch it is running.
pub const DISPATCH_VARIABLE: &str = "DSH_NOTES_DISPATCH";
/// DSH 0.1 takes the task only as an argument, and Linux allows one 128 KiB.
pub const MAX_TASK_BYTES: usize = 120 << 10;

/// The command line that starts DSH, with its program found.
pub struct Launcher {
    program: PathBuf,
    args: Vec<String>,
}

pub struct Ending {
    /// As DSH names the end of a turn: `completed`, `error` or `aborted`.
    pub reason: &'static str,
    pub reply: String,
    pub detail: String,
}

impl Launcher {
    pub fn find(command: &str) -> Result<Self> {
        let missing = || error!(NoDsh, command = command);
        let mut args = shell_words::split(command)
            .ok()
            .filter(|words| !words.is_empty())
            .ok_or_else(missing)?;
        let name = args.remove(0);
        let dirs = env::var_os("PATH").unwrap_or_default();
        let found = env::split_paths(&dirs)
            .map(|dir| dir.join(&name))
            .find(|path| path.is_absolute() && path.is_file());
        Ok(Self { program: found.ok_or_else(missing)?, args })
    }

    /// Waits for the end. `started` gets the id of the process, which leads a group of its own.
    pub fn run(
        &self,
        home: &Home,
        id: &str,
        task: &Masked,
        setup: &Setup,
        started: impl FnOnce(u32),
    ) -> Result<Ending> {
        let scratch = env::temp_dir();
        let mut command = Command::new(&self.program);
        command.args(&self.args).args(["--profile", "headless"]);
        let mut patch = tempfile::Builder::new().suffix(".yml").tempfile().at(&scratch)?;
        if !setup.model.is_empty() {
            let config = json!({"provider": setup.provider, "model": setup.model});
            write!(patch, "{}", json!([{"id": "agent-default-model", "config": config}]))
                .at(&scratch)?;
            command.arg("--patch").arg(patch.path());
        }
        if !setup.preset.is_empty() {
            command.env("DSH_PERMISSION_MODE", &setup.preset);
        }
        // Files and not pipes, which a server that the agent leaves running would hold open.
        let (mut out, mut err) =
            (tempfile::tempfile().at(&scratch)?, tempfile::tempfile().at(&scratch)?);
        let mut child = crate::os::in_own_group(&mut command)
            .arg(task.replace('\0', ""))
            .current_dir(&setup.cwd)
            .env("DSH_HOME", std::path::absolute(home.root()).at(home.root())?)
            .env(DISPATCH_VARIABLE, id)
            .envs(saved_key(home.root()))
            .stdin(Stdio::null())
            .stdout(out.try_clone().at(&scratch)?)
            .stderr(err.try_clone().at(&scratch)?)
            .spawn()
            .at(&self.program)?;
        started(child.id());
        let status = child.wait().at(&self.program)?;
        let [reply, log] = [&mut out, &mut err].map(|file| {
            let mut bytes = Vec::new();
            let _ = file.rewind().and_then(|()| file.take(1 << 20).read_to_end(&mut bytes));
            String::from_utf8_lossy(&bytes).trim().to_owned()
        });
        let complaint =
            log.lines().rev().find(|line| line.starts_with("dsh: ")).or(log.lines().last());
        let (reason, detail) = match status.code() {
            // Told to terminate, DSH also exits with 0.
            Some(0) if !reply.is_empty() => ("completed", String::new()),
            Some(0 | 130 | 143) | None => ("aborted", String::new()),
            _ => ("error", complaint.map_or_else(|| status.to_string(), str::to_owned)),
        };
        Ok(Ending { reason, reply, detail })
    }
}

impl Home {
    /// The session in which a headless run was given `task` at `since` or later, and whether its log
    /// says that the turn was completed. DSH 0.1 prints neither, and exits with 0 when terminated.
    pub fn find_run(&self, task: &str, since: i64, known: Option<&str>) -> Option<(String, bool)> {
        let recent =
            self.sessions().ok()?.into_iter().take_while(|session| session.updated_ms >= since);
        recent.filter(|session| known.is_none_or(|id| id == session.id)).find_map(|session| {
            let log = Log::open(&self.session_dir(&session.id).ok()??).ok()?;
            log.header().filter(|header| header.created_at >= since)?;
            let (mut ours, mut completed) = (false, false);
            let read = log.read_from(0, |line| {
                let event: Value = serde_json::from_slice(line).unwrap_or_default();
                match event["type"].as_str() {
                    Some("user/message") => ours |= event["data"]["content"][0]["text"] == task,
                    Some("turn/end") => completed = event["data"]["reason"]["kind"] == "completed",
                    _ => {}
                }
            });
            (read.is_ok() && ours).then_some((session.id, completed))
        })
    }
}

/// The headless profile of DSH 0.2 does not read the key that its web page has saved.
fn saved_key(home: &Path) -> Option<(&'static str, String)> {
    const NAME: &str = "DEEPSEEK_API_KEY";
    let saved: yaml_serde::Value =
        yaml_serde::from_slice(&fs::read(home.join(".credentials.yaml")).ok()?).ok()?;
    let key = saved["refs"][NAME].as_str().filter(|_| env::var_os(NAME).is_none())?;
    Some((NAME, key.to_owned()))
}

/// Does what Ctrl+C would to the run whose process is `pid`.
pub fn interrupt(pid: i32) -> bool {
    u32::try_from(pid).is_ok_and(|pid| crate::os::stop_group(pid, crate::os::Stop::Interrupt))
}
