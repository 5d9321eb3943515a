//! The scenario files that Touchstone ships.

/// Each scenario's id, such as `crash/mid-call-runs-once`, and its YAML text, sorted by id.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
