//! The output formats, one to a file.

pub(crate) mod catalogue;
pub(crate) mod changes;
pub(crate) mod html;
pub(crate) mod json;
pub(crate) mod junit;
pub(crate) mod markdown;
pub(crate) mod new_baseline;
pub(crate) mod terminal;
pub(crate) mod text;
