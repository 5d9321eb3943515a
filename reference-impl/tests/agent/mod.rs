//! The agent's loop and `hermes-ref run`, against a mock model.

mod command;
mod failures;
mod providers;
mod setup;
mod turns;
