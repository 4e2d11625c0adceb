//! Diagrams and slides. What needs TeX, Slidev and the like is in `drawn`, for `.ci/extended`.

#[path = "../common/mod.rs"]
mod common;
#[path = "../meaning/server.rs"]
#[allow(dead_code, reason = "each test binary uses a part of this")]
mod server;

mod asking;
mod editing;
mod formats;
mod mermaid;
mod programs;
mod screen;
mod slides;
mod travel;
mod world;
