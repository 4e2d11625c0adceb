//! The bridge into DSH. The tests in `live` and `tools` need both DSH versions, which `.ci/run` installs.

#[path = "../common/mod.rs"]
mod common;

mod host;
mod install;
#[macro_use]
mod live;
mod model;
mod patch;
mod plugin;
mod sessions;
mod tools;
mod world;
