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

#![warn(missing_docs)]

mod client;
mod commands;
pub mod config;
#[doc(hidden)]
pub mod internals;
mod json;
pub mod registry;
mod rpc;
mod servers;

/// The `hermes-ref` command, for a program that adds tools of its own to it.
pub mod cli {
    pub use crate::commands::{
        main, main_with, run_agent, run_bridge, run_gateway, run_gateway_with,
    };
}

pub use client::agent::{self, Agent};
pub use client::process::reaper as keeper;
pub use client::{Handlers, Host};
pub use config::{Config, Home};
pub use registry::Registry;
/// The wire layer, whose model types appear in this API.
pub use rmcp;
pub use servers::{bridge, gateway};
pub use url::Url;
