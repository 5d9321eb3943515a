//! The agent's loop and `hermes-ref run`, against a mock model.
#![allow(clippy::unwrap_used)]

mod command;
mod failures;
mod providers;
mod setup;
mod turns;
