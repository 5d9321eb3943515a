//! One tool of a server's list, read from its definition.

use std::borrow::Cow;
use std::sync::Arc;

use rmcp::model::Tool;

use super::request_headers;
use crate::json::{self, RawJson};
use crate::registry::policy::schema;

/// A later list shares it with an earlier one if the server has written it the same.
#[derive(Debug)]
pub(crate) struct ListedTool {
    /// Its schema has been repaired.
    pub(crate) definition: Tool,
    /// A second copy, if it holds a number which a `Value` would round, with such numbers marked.
    /// See [`json::mark_numbers`].
    pub(crate) marked: Option<Arc<Tool>>,
    /// As the server wrote it, with the members that [`Tool`] has no field for.
    pub(crate) source: RawJson,
    /// Its `execution.taskSupport` is `required`.
    pub(super) needs_task: bool,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum DefinitionError {
    #[error(transparent)]
    Shape(#[from] serde_json::Error),
    #[error(transparent)]
    Header(#[from] request_headers::AnnotationError),
    #[error("its name is empty")]
    NoName,
}

impl ListedTool {
    pub(super) fn read(source: &str, checks_headers: bool) -> Result<Self, DefinitionError> {
        let mut definition =
            serde_json::from_str::<Tool>(source).or_else(|_| json::from_rounded(source))?;
        if definition.name.is_empty() {
            return Err(DefinitionError::NoName);
        }
        if checks_headers {
            request_headers::header_parameters(&definition.input_schema)?;
        }
        let mut marked = match json::mark_numbers(source) {
            Cow::Owned(marked) => serde_json::from_str::<Tool>(&marked).ok(),
            Cow::Borrowed(_) => None,
        };
        for tool in marked.iter_mut().chain([&mut definition]) {
            schema::repair(Arc::make_mut(&mut tool.input_schema));
        }
        Ok(Self {
            definition,
            marked: marked.map(Arc::new),
            // A copy, since a part would keep the whole page alive through every later list.
            source: RawJson::new(source),
            needs_task: json::at(source, &["execution", "taskSupport"]) == Some("\"required\""),
        })
    }
}

/// All else follows from the source.
impl PartialEq for ListedTool {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}
