//! The bridge into DSH. The tests in `live` and `tools` need both DSH versions, which `.ci/run` installs.

#[path = "../common/mod.rs"]
mod common;

#[macro_use]
mod host;
mod install;
mod live;
mod model;
mod patch;
mod plugin;
mod sessions;
mod socket;
mod tools;
mod world;
