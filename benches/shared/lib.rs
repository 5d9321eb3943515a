//! What the benchmarks share.

pub mod clients;
pub mod homes;

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
