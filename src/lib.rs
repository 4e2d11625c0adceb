//! Terminal notes for people who work beside a DSH coding agent.
//!
//! Modules form layers and import only from their own or a lower one; `docs/architecture.md`
//! explains them and the `layers` test holds them to it.

// 0: base
pub mod error;
pub mod i18n;
pub mod os;
pub mod secret;
pub mod text;

// 1: pure logic
pub mod artifact;
pub mod editor;
pub mod note;
pub mod payload;
pub mod query;
pub mod schedule;
pub mod workflow;

// 2: storage and I/O
pub mod config;
pub mod dsh;
pub mod embed;
pub mod exchange;
pub mod external;
pub mod history;
pub mod index;
pub mod llm;
pub mod media;
pub mod store;

// 3: operations
pub mod ops;

// 4: front ends
pub mod agent;
pub mod cli;
pub mod tui;
