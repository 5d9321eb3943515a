//! The MCP servers that `hermes-ref` offers: the gateway, the bridge, and `tickets`, the catalog's
//! example. All three read and write their messages through `transport`.

pub mod bridge;
pub mod gateway;
pub(crate) mod tickets;
mod transport;
