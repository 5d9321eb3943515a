//! What a tool is called, and how its definition is adapted for a model. Nothing here does I/O.

pub(crate) mod injection;
pub(crate) mod naming;
pub(crate) mod parameters;
pub(crate) mod schema;
