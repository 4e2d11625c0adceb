//! The bridge's installation and health.

use std::path::Path;

use super::Notebook;
pub use super::sessions::SessionRow;
use crate::dsh::{Failure, Pins, Problem, Reason};
use crate::error::{At, Result};
use crate::note::time;
use crate::secret::{Masked, scrub};
use crate::{outbound, t, text};

/// The most that a path may take of a problem's text.
const PATH_CELLS: usize = 36;

outbound! {
    pub struct DshStatus {
        pub installed: bool,
        /// Whether a DSH that takes work is running with it now.
        pub running: bool,
        pub home: Masked,
        /// The program and the store that the installed bridge uses.
        pub binary: Option<Masked>,
        pub store: Option<Masked>,
        pub plugin_active: bool,
        /// Whether `dsh install` has switched the plugin off.
        pub plugin_switched_off: bool,
        /// Each says what to do, and fits three rows of 50 columns.
        pub problems: Vec<Masked>,
        /// The cause of the bridge's last failure, in full.
        pub failure_detail: Option<Masked>,
    }
}

impl Notebook {
    /// Installs the bridge, pinned to the running program and to this store.
    pub fn dsh_install(&self, switch_plugin_off: bool) -> Result<DshStatus> {
        self.require_user()?;
        let binary = std::env::current_exe().at(Path::new(env!("CARGO_PKG_NAME")))?;
        self.dsh.install(&Pins { binary, store: self.root().to_owned() }, switch_plugin_off)?;
        self.dsh_status()
    }

    pub fn dsh_uninstall(&self) -> Result<DshStatus> {
        self.require_user()?;
        self.dsh.uninstall()?;
        self.dsh_status()
    }

    pub fn dsh_status(&self) -> Result<DshStatus> {
        let status = self.dsh.status(self.root())?;
        let pins = status.pins.as_ref();
        Ok(DshStatus {
            installed: pins.is_some(),
            running: self.dsh.bridge().is_some(),
            home: self.dsh_home(),
            binary: pins.map(|pins| scrub(pins.binary.display())),
            store: pins.map(|pins| scrub(pins.store.display())),
            plugin_active: self.dsh.plugin_active(),
            plugin_switched_off: status.plugin_switched_off,
            problems: status.problems.iter().map(advice).collect(),
            failure_detail: status.problems.iter().find_map(|problem| match problem {
                Problem::Failed(failure) => Some(scrub(&failure.detail)),
                _ => None,
            }),
        })
    }

    pub fn dsh_home(&self) -> Masked {
        scrub(self.dsh.root().display())
    }
}

fn advice(problem: &Problem) -> Masked {
    match problem {
        Problem::BridgeMissing => t!("dsh-bridge-missing"),
        Problem::BridgeOutdated => t!("dsh-bridge-outdated"),
        Problem::BridgeDisabled => t!("dsh-bridge-disabled"),
        Problem::BinaryMissing => t!("dsh-binary-missing"),
        Problem::OtherStore(store) => {
            let path = scrub(store.display()).map(|path| text::clip_start(path, PATH_CELLS).into());
            t!("dsh-other-store", path = path)
        }
        Problem::Failed(Failure { at, reason, .. }) => {
            let time = time::local(*at, "%Y-%m-%d %H:%M");
            match reason {
                Reason::Missing => t!("dsh-failed-missing", time = time),
                Reason::Slow => t!("dsh-failed-slow", time = time),
                Reason::Garbled => t!("dsh-failed-garbled", time = time),
                Reason::Refused => t!("dsh-failed-refused", time = time),
                Reason::Clash => t!("dsh-failed-clash", time = time),
            }
        }
    }
}
