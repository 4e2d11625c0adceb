//! `dsh install`, `dsh uninstall` and `dsh status`.

use std::process::ExitCode;

use super::Out;
use crate::error::Result;
use crate::ops::{DshStatus, Notebook};
use crate::secret::Masked;
use crate::t;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Give DSH your injected notes and the note tools (--yes also switches dsh-notes-plugin off)
    Install,
    /// Take the bridge out of DSH, and undo our switching dsh-notes-plugin off
    Uninstall,
    /// Show whether the bridge is installed and working; exits with 1 if it has a problem (the default)
    Status,
}

pub fn run(command: Command, notes: &Notebook, out: &Out) -> Result<ExitCode> {
    let before = notes.dsh_status()?;
    match command {
        Command::Install => {
            if before.plugin_active {
                out.say(&t!("dsh-plugin-found"));
            }
            let switch_off = before.plugin_active && out.confirm(&t!("dsh-plugin-ask"));
            let after = notes.dsh_install(switch_off)?;
            report(out, &after, describe(&after))?;
            if !before.installed && !after.plugin_active && !out.json {
                out.say(&t!("dsh-next-step"));
            }
        }
        Command::Uninstall => {
            let after = notes.dsh_uninstall()?;
            let mut lines = vec![if before.installed {
                t!("dsh-uninstalled", path = after.home)
            } else {
                t!("dsh-nothing-to-uninstall", path = after.home)
            }];
            lines.extend(
                (after.plugin_active && !before.plugin_active).then(|| t!("dsh-plugin-back")),
            );
            report(out, &after, lines)?;
        }
        Command::Status => {
            let mut lines = describe(&before);
            let running = if before.running { "dsh-running" } else { "dsh-not-running" };
            lines.extend(before.installed.then(|| t!(running)));
            report(out, &before, lines)?;
            if !before.problems.is_empty() {
                return Ok(ExitCode::FAILURE);
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn describe(status: &DshStatus) -> Vec<Masked> {
    let mut lines = vec![if status.installed {
        t!("dsh-installed", path = status.home)
    } else {
        t!("dsh-not-installed", path = status.home)
    }];
    lines.extend(status.binary.iter().map(|path| t!("dsh-binary", path = path)));
    lines.extend(status.store.iter().map(|path| t!("dsh-store", path = path)));
    if status.plugin_active {
        lines.push(t!("dsh-plugin-active"));
    } else if status.plugin_switched_off {
        lines.push(t!("dsh-plugin-off"));
    }
    lines.extend(status.problems.iter().cloned());
    lines.extend(
        status.failure_detail.iter().map(|detail| t!("dsh-failure-detail", detail = detail)),
    );
    lines
}

fn report(out: &Out, status: &DshStatus, lines: Vec<Masked>) -> Result<()> {
    if out.json { out.value(status) } else { lines.iter().try_for_each(|line| out.line(line)) }
}
