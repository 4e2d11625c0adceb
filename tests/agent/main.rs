//! The agent's tools, over the bridge's protocol and over MCP.

#[path = "../common/mod.rs"]
mod common;
#[path = "../notes/planted.rs"]
mod planted;
#[allow(dead_code, reason = "each test binary uses a part of this")]
#[path = "../notes/support.rs"]
mod support;

mod arguments;
mod asking;
mod client;
mod leaks;
mod mcp;
mod paging;
mod reading;
mod writing;
