//! The operator's commands, run as their user runs them.

mod add;
mod doctor;
mod edits;
mod environment;
mod filters;
mod help;
mod home;
mod install;
mod secrets;
mod terminal;
mod tickets;
