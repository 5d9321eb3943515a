//! Helpers that the harness and the reference host both need. None of them knows about MCP, so
//! sharing them cannot make the judge share a mistake with the host that it judges.

pub mod process_tree;
pub mod suggest;
pub mod text;
