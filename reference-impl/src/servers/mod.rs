//! The MCP servers that `hermes-ref` offers: the gateway, the bridge and the catalog's example.

pub mod bridge;
pub mod gateway;
pub(crate) mod tickets;
mod transport;
