//! A conformance and fault-injection harness for MCP hosts.
//!
//! [`certify_as_tests`] makes each scenario a named test of your host. For a test of your own, the
//! crate `touchstone-fixtures` has a fake server that is scripted from Rust.
//!
//! Below that, a [`Suite`] of scenarios is expanded into [`Case`]s. A [`Runner`] plays each
//! against a [`Subject`] and records a history, from which a pure judge draws the [`Verdict`].
#![warn(missing_docs)]

mod bench;
mod cli;
mod connect;
mod explore;
mod history;
mod judge;
mod proxy;
mod report;
mod run;
mod scenario;
mod serve;
mod standalone;
mod subject;
mod types;

pub use cli::{certify_as_tests, main};
pub use run::{CaseResult, Runner};
pub use scenario::{Case, Suite};
pub use subject::Subject;
pub use types::{InputError, Severity, Verdict};
