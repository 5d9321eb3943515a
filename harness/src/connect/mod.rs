//! How the harness talks to a subject.

pub(crate) mod agent;
pub(crate) mod caller;
pub(crate) mod driver;
pub(crate) mod names;
pub(crate) mod reading;
