//! Diagrams and slides. What needs TeX, Slidev and the like is in `drawn`, for `.ci/extended`.

#[path = "../common/mod.rs"]
mod common;

mod asking;
mod editing;
mod formats;
mod mermaid;
mod programs;
mod screen;
mod slides;
mod travel;
mod world;
