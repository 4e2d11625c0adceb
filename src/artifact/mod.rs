//! Diagrams and slides as text. A note's words stay words in every format written here.

pub mod diagram;
pub mod linking;
pub mod mermaid;
pub mod slides;
pub mod vet;
