//! Sessions, transcripts, quotes and the status note. The tests in `real` need both DSH versions,
//! and those in `composer` tmux and an X server; `.ci/run` installs them.

#[path = "../common/mod.rs"]
mod common;
#[macro_use]
#[path = "../dsh/host.rs"]
mod host;
#[path = "../dsh/model.rs"]
mod model;
#[path = "../dsh/world.rs"]
mod world;

mod app;
mod composer;
mod logs;
mod quotes;
mod real;
mod status;
mod transcript;
