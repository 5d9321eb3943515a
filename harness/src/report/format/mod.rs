//! The output formats, one to a file.
//!
//! A file format is a function that returns the file's text, from a `Report` where that is enough
//! and otherwise from the `FinishedRun`. To add one, declare its module here, and give it a flag
//! and a row in `Arguments::outputs` of cli/certify.rs.
//!
//! Text from a subject, a scenario or a stored report must pass through `types::text::sanitize`.

pub(crate) mod badge;
pub(crate) mod catalogue;
pub(crate) mod changes;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod markdown;
mod markdown_syntax;
pub(crate) mod new_baseline;
mod run_markdown;
pub(crate) mod schema_page;
mod screen;
pub(crate) mod terminal;
pub(super) mod text;
