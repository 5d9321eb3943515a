//! The gateway: serves all that the servers of a [`Host`] offer as one MCP server, on stdio or
//! Streamable HTTP, to clients of either protocol era.
//!
//! A transport (`stdio`, `http`) reads a message and hands it to its `client`. A request becomes a
//! `request::Request`, with an `exchange` through which servers reach that client, and `methods`
//! picks the module that answers it.

mod catalogs;
mod client;
mod completion;
mod events;
mod exchange;
mod handshake;
mod http;
mod links;
mod methods;
mod prompts;
mod replies;
mod request;
mod resources;
mod rounds;
mod sink;
mod state;
mod stdio;
mod subscriptions;
mod task_table;
mod tasks;
mod tools;
mod uris;

pub use self::http::{Access, serve_http};
pub use self::stdio::serve;
#[cfg(doc)]
use crate::Host;
