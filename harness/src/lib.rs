//! A conformance and fault-injection harness for MCP hosts.
//!
//! [`certify_as_tests`] makes each scenario a named test of your host. For a test of your own, the
//! crate `touchstone-fixtures` has a fake server that is scripted from Rust.
//!
//! Below that, a [`Suite`] of scenarios is expanded into [`Case`]s. A [`Runner`] plays each
//! against a [`Subject`] and records a history, from which a pure judge draws the [`Verdict`].

mod baseline;
mod bench;
mod cli;
mod explore;
mod history;
mod input;
mod judge;
mod memo;
mod panics;
mod report;
mod run;
mod scenario;
mod schema;
mod subject;
mod suite;

pub use cli::{certify_as_tests, main};
pub use input::InputError;
pub use judge::Verdict;
pub use report::CaseResult;
pub use run::Runner;
pub use subject::Subject;
pub use suite::{Case, Suite};
