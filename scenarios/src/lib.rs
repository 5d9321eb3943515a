//! The scenario files that Touchstone ships, embedded by `build.rs`.

#![warn(missing_docs)]

/// Each scenario's id, such as `crash/mid-call-runs-once`, and its YAML text, sorted by id.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
