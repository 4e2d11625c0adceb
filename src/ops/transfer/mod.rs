//! Import, export and sync.

mod apply;
mod compare;
mod conflicts;
mod export;
mod import;
mod report;
mod sync;

pub use apply::UndoReport;
pub use conflicts::{Conflicts, is_conflict_copy};
pub use export::{Export, ExportReport};
pub use import::{ImportOptions, Preview};
pub use report::{ImportReport, Section, Summary, SyncReport};
pub use sync::{Remote, SyncOptions};

pub use crate::exchange::source::{Kind as SourceKind, Source};
pub use crate::exchange::write::Format;
pub use crate::exchange::{Row, Watcher};
pub use crate::store::backups::Cause;
