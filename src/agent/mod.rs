//! What agents call: one table of tools, served to DSH's bridge and over MCP.

pub mod bridge;
pub mod mcp;
mod tools;

const MAX_REQUEST_BYTES: usize = 8 << 20;

/// For a caller that names no session. An approval given to one such caller reaches no other.
fn made_up_session(prefix: &str) -> String {
    format!("{prefix}-{:016x}", fastrand::u64(..))
}
