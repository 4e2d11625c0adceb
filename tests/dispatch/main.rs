//! Dispatches and schedules. The ignored tests need both DSH versions and strace, which `.ci/run` installs.

#[path = "../common/mod.rs"]
mod common;
#[macro_use]
#[path = "../dsh/host.rs"]
mod host;
#[path = "../dsh/model.rs"]
mod model;
#[path = "../dsh/world.rs"]
mod world;

mod agents;
mod app;
mod clock;
mod live;
mod message;
mod races;
mod schedules;
mod support;
