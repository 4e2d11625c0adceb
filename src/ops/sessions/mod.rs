//! Sessions, their transcripts, quotes from them, and the status note.

mod composer;
mod events;
mod follow;
mod known;
mod list;
mod quote;
mod quoting;
mod reach;
mod status;
mod transcript;

pub use composer::{Pane, composer_text};
pub use events::{Message, Speaker};
pub use follow::{Followed, Following};
pub use list::{SessionRow, SessionState, by_workspace};
pub use quote::{Quote, Source};
pub use quoting::Excerpt;
pub use reach::{Circles, Reach, Tally};
pub use status::{Status, label_agents_status, status_id};
pub use transcript::{Growth, Reading};
