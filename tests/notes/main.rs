//! The store, the commands and the agent's tools, through the real binary and real files.

#[path = "../common/mod.rs"]
mod common;

mod cache;
mod capture;
mod commands;
mod damage;
mod editing;
mod files;
mod history;
mod injection;
mod layers;
mod leaks;
mod locales;
mod planted;
mod plugin;
mod races;
mod released;
mod sample;
mod sources;
mod support;
mod terminal;
mod tools;
