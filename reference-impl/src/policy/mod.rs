//! The host's decisions. Nothing here does I/O or reads a clock: the time is an argument.

pub(crate) mod backoff;
pub(crate) mod breaker;
pub(crate) mod danger;
pub(crate) mod filter;
pub(crate) mod glob;
pub(crate) mod injection;
pub(crate) mod lifecycle;
pub(crate) mod mirroring;
pub(crate) mod naming;
pub(crate) mod near_miss;
pub(crate) mod network_variables;
pub(crate) mod parameters;
pub(crate) mod schema;
pub(crate) mod secrets;
