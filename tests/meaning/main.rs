//! Search by meaning, through the real binary, against servers on the loopback interface.
//! `.ci/extended` checks the real model.

#[path = "../common/mod.rs"]
mod common;

mod app;
mod endpoint;
mod hub;
mod model;
mod ranking;
mod upkeep;
mod world;
