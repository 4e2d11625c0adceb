//! What an import, an export or a sync did, as data and in words.

use super::{ExportReport, UndoReport};
use crate::exchange::Row;
use crate::i18n::label;
use crate::secret::Masked;
use crate::{outbound, t, text};

outbound! {
    #[derive(Default)]
    pub struct ImportReport {
        pub source: Masked,
        pub format: Masked,
        /// False for a preview.
        pub applied: bool,
        pub new: Vec<Row>,
        pub same: Vec<Row>,
        pub different: Vec<Row>,
        /// How many of the different ones are replaced.
        pub replaced: usize,
        pub folders: usize,
        pub files: usize,
        /// The notes that change what agents are told.
        pub agents: Vec<Row>,
        pub skipped: Vec<Row>,
        pub warnings: Vec<Row>,
        pub backup: Option<Masked>,
    }

    #[derive(Default)]
    pub struct SyncReport {
        pub remote: Masked,
        /// False for a dry run.
        pub applied: bool,
        pub received: Vec<Row>,
        pub sent: Vec<Row>,
        /// Removed here, because they were purged elsewhere.
        pub removed: Vec<Row>,
        pub conflicts: Vec<Row>,
        pub held_back: Vec<Row>,
        /// The incoming changes to what agents are told.
        pub agents: Vec<Row>,
        pub skipped: Vec<Row>,
        pub backup: Option<Masked>,
        /// Why nothing was sent, although what came in has been written.
        pub push_error: Option<Masked>,
    }
}

/// A report as both front ends show it.
pub struct Summary {
    pub lines: Vec<Masked>,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub title: Masked,
    pub rows: Vec<Row>,
    /// The user must be able to see every row.
    pub important: bool,
}

/// Routine lists are cut to this many rows; `--json` has them all.
const FEW: usize = 20;

impl Summary {
    fn of<const N: usize>(lines: Vec<Masked>, parts: [(&str, &Vec<Row>, bool); N]) -> Self {
        let section = |(key, all, important): (&str, &Vec<Row>, bool)| {
            let mut rows = all[..if important { all.len() } else { all.len().min(FEW) }].to_vec();
            rows.iter_mut().for_each(|row| row.title = row.title.for_people().map(text::one_line));
            let more = || t!("transfer-more", count = all.len() - FEW);
            rows.extend((rows.len() < all.len()).then(|| Row {
                id: None,
                title: more(),
                detail: None,
            }));
            Section { title: t!(key, count = all.len()), rows, important }
        };
        let parts = parts.into_iter().filter(|(_, rows, _)| !rows.is_empty());
        Self { lines, sections: parts.map(section).collect() }
    }
}

impl ImportReport {
    pub fn summary(&self) -> Summary {
        let mut lines = vec![
            t!("import-source", format = label("source", &self.format), path = self.source),
            t!(
                "import-counts",
                new = self.new.len(),
                same = self.same.len(),
                different = self.different.len(),
                skipped = self.skipped.len()
            ),
        ];
        if self.folders + self.files > 0 {
            lines.push(t!("import-brings", folders = self.folders, files = self.files));
        }
        if &*self.format == "rules" && !self.new.is_empty() {
            lines.push(t!("import-rules-off"));
        }
        Summary::of(
            lines,
            [
                ("transfer-agents", &self.agents, true),
                ("import-different", &self.different, true),
                ("import-new", &self.new, false),
                ("transfer-warnings", &self.warnings, true),
                ("transfer-skipped", &self.skipped, true),
            ],
        )
    }

    /// In one line, once it is done.
    pub fn outcome(&self) -> Masked {
        t!("import-done", new = self.new.len(), replaced = self.replaced)
    }
}

impl ExportReport {
    pub fn summary(&self) -> Summary {
        let secrets = match (self.revealed, self.masked) {
            (0, 0) => t!("export-no-secrets"),
            (0, count) => t!("export-masked", count = count, notes = self.masked_in),
            (count, _) => t!("export-revealed", count = count),
        };
        Summary::of(
            vec![t!("export-done", count = self.notes, files = self.files), secrets],
            [
                ("transfer-warnings", &self.warnings, true),
                ("transfer-skipped", &self.skipped, true),
            ],
        )
    }
}

impl SyncReport {
    /// Whether there is more to tell than how many notes went each way.
    pub fn needs_a_look(&self) -> bool {
        let rows = [&self.conflicts, &self.agents, &self.held_back, &self.removed, &self.skipped];
        self.push_error.is_some() || rows.iter().any(|rows| !rows.is_empty())
    }

    /// In one short line.
    pub fn in_brief(&self) -> Masked {
        let received = self.received.len() + self.removed.len();
        match self.push_error {
            Some(_) => t!("sync-not-sent", received = received),
            None => t!("sync-brief", received = received, sent = self.sent.len()),
        }
    }

    /// Takes out the notes that were edited while the sync ran, and wait for the next one.
    pub(super) fn postpone(&mut self, names: &foldhash::HashSet<String>) {
        let waits = |row: &mut Row| row.id.as_ref().is_some_and(|id| names.contains(&**id));
        for rows in [&mut self.sent, &mut self.conflicts, &mut self.agents] {
            rows.retain_mut(|row| !waits(row));
        }
        let left = self.received.extract_if(.., waits).chain(self.removed.extract_if(.., waits));
        self.skipped.extend(left.map(|row| row.because(t!("sync-edited-meanwhile"))));
    }

    pub fn summary(&self) -> Summary {
        let (received, sent) = (self.received.len() + self.removed.len(), self.sent.len());
        let outcome = match (self.applied, received + sent) {
            _ if self.push_error.is_some() => t!("sync-not-sent", received = received),
            (_, 0) => t!("sync-in-step", remote = self.remote),
            (true, _) => t!("sync-done", remote = self.remote, received = received, sent = sent),
            (false, _) => t!("sync-would", remote = self.remote, received = received, sent = sent),
        };
        Summary::of(
            vec![outcome],
            [
                ("sync-conflicts", &self.conflicts, true),
                ("transfer-agents", &self.agents, true),
                ("sync-held-back", &self.held_back, true),
                ("sync-removed", &self.removed, true),
                ("transfer-skipped", &self.skipped, true),
                ("sync-received", &self.received, false),
                ("sync-sent", &self.sent, false),
            ],
        )
    }
}

impl UndoReport {
    pub fn outcome(&self) -> Masked {
        t!(
            "transfer-undone",
            removed = self.removed,
            restored = self.restored,
            kept = self.kept.len()
        )
    }

    pub fn summary(&self) -> Summary {
        Summary::of(vec![self.outcome()], [("transfer-kept", &self.kept, true)])
    }
}
