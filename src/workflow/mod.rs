//! What workflows do to text: what a model is shown, and what is made of its reply.

pub mod chapters;
pub mod evidence;
pub mod formulas;
pub mod labels;
pub mod linking;
pub mod markup;
mod options;
pub mod prompt;
pub mod reply;
mod shield;
pub mod similar;
pub mod unite;

pub use options::{Options, Takes};
pub use shield::{Shield, covered, covered_title};
