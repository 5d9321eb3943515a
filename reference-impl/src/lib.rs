//! A reference implementation of the MCP layer of Hermes Agent: a tool [`Registry`], and a
//! [`Host`] that keeps the tools of the configured MCP servers in it through crashes, hangs, idle
//! periods and list changes. It is independent of Hermes' makers.
//!
//! ```no_run
//! use hermes_ref::{Config, Home, Host, Registry};
//!
//! # async fn example() -> Result<(), Box<dyn std::error::Error>> {
//! let home = Home::from_env()?;
//! let registry = Registry::new();
//! let host = Host::start(Config::load(&home)?, &home, registry.clone());
//! host.discovered().await;
//!
//! let offered = registry.definitions();
//! let reply = registry.dispatch("mcp__time__now", serde_json::json!({})).await;
//! host.shutdown().await;
//! # Ok(())
//! # }
//! ```
//!
//! Your own tools go into the same registry with [`Registry::register`]. Call
//! [`keeper::run_if_requested`] first in `main`, so that no server outlives your program.

pub mod agent;
mod approvals;
mod asks;
pub mod bridge;
pub mod cli;
pub mod config;
pub mod gateway;
mod handlers;
mod home;
mod host;
#[doc(hidden)]
pub mod internals;
mod logging;
mod model;
mod net;
mod oauth;
mod operator;
mod policy;
mod process;
mod publisher;
pub mod registry;
mod secret_file;
mod server;
mod serving;
mod surroundings;
mod tickets;
mod wire;

use touchstone_support::lock;

pub use agent::Agent;
pub use config::Config;
pub use handlers::Handlers;
pub use home::Home;
pub use host::Host;
pub use process::keeper;
pub use registry::Registry;
/// The wire layer, whose model types appear in this API.
pub use rmcp;
pub use url::Url;
