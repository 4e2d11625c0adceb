//! Operations on folders, tags, the trash, the board and clean-up.

mod archive;
mod batch;
mod board;
mod folders;
mod purge;
mod suggest;
mod tags;

pub use archive::{Archived, Group, MergePreview};
pub use batch::Done;
pub use board::{board_columns, card_tags};
pub use folders::{Destination, FolderCount, Removal};
pub use purge::Purged;
pub use suggest::{Class, Finding, Suggestions};
pub use tags::{TagCount, tag_counts};
