//! What workflows do to text: what a model is shown, and what is made of its reply.

mod options;
pub mod prompt;
pub mod reply;
mod shield;

pub use options::{Options, Takes};
pub use shield::{Shield, covered, covered_title};
