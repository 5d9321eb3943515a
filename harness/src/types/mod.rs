//! The types that every other module shares, and errors that point into an input file.

mod adapter;
pub(crate) mod basis;
mod feature;
pub(crate) mod input;
mod role;
mod severity;
pub(crate) mod text;
mod verdict;

pub(crate) use touchstone_fixtures::Transport;

pub(crate) use self::adapter::AdapterChoice;
pub(crate) use self::basis::{Basis, Pair, Profile};
pub(crate) use self::feature::Feature;
pub use self::input::InputError;
pub(crate) use self::input::{Format, Source};
pub(crate) use self::role::Role;
pub use self::severity::Severity;
pub use self::verdict::Verdict;
