//! The bridge into DSH. The tests in `live` need both DSH versions, which `.ci/run` installs.

#[path = "../common/mod.rs"]
mod common;

mod host;
mod install;
mod live;
mod model;
mod patch;
mod plugin;
mod sessions;
mod world;
