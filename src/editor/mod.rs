//! The note editor: one buffer, shown as source or as rich text.
//!
//! Both modes lay out the same bytes. Rich mode only hides or restyles markup on the screen, so
//! switching modes cannot change a note. Only what is visible is parsed and wrapped.

mod aids;
mod buffer;
mod chunks;
mod figure;
pub mod find;
mod guard;
mod layout;
mod markup;
pub mod motion;
mod prefix;
mod table;
mod view;
pub mod vim;
mod wrap;

pub use aids::{Counts, Heading};
pub use buffer::{Buffer, Patch};
pub use figure::{Figure, is_mermaid};
pub use layout::{Cell, Code, Plain, Row, Surroundings};
pub use markup::{Marks, chinese_friendly};
pub use view::{Editor, Frame};
pub use wrap::wrap_text;

#[cfg(test)]
mod tests;
