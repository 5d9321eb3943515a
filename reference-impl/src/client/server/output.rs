//! Checks a tool's `structuredContent` against its `outputSchema`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rmcp::model::JsonObject;
use tokio::task::spawn_blocking;
use tokio::time::timeout;
use touchstone_support::text::clip;

use super::Server;
use super::validation::{SchemaError, Validator};
use crate::json::RawJson;
use crate::registry::RawResult;

/// A larger result is passed on unchecked, since the check would take far longer than the call.
const MAX_CHECKED_BYTES: usize = 1 << 20;
const TIMEOUT: Duration = Duration::from_secs(5);

pub(super) struct OutputCheck {
    schema: Arc<JsonObject>,
    /// Compiled on first use, since most tools are never called.
    validator: OnceLock<Result<Validator, SchemaError>>,
    /// Set once the schema has proved unusable, so that it is reported only once.
    is_off: AtomicBool,
}

impl OutputCheck {
    pub(super) fn new(schema: Arc<JsonObject>) -> Arc<Self> {
        Arc::new(Self { schema, validator: OnceLock::new(), is_off: AtomicBool::new(false) })
    }

    pub(super) fn is_of(&self, schema: &Arc<JsonObject>) -> bool {
        self.schema == *schema
    }

    /// A result that breaks the schema becomes an error, which says that the tool ran and keeps all
    /// that it returned.
    pub(super) async fn apply(
        self: &Arc<Self>,
        server: &Server,
        tool: &str,
        result: &mut RawResult,
    ) {
        if result.is_error == Some(true) {
            return;
        }
        let mismatch = match result.structured.clone() {
            None => Some("it has no structuredContent".to_owned()),
            Some(data) => self.mismatch(data).await.unwrap_or_else(|error| {
                self.is_off.store(true, Ordering::Relaxed);
                server.warn(&format!("the results of {tool:?} are not checked: {error}"));
                None
            }),
        };
        let Some(mismatch) = mismatch else { return };
        let (name, mismatch) = (server.name(), clip(&server.sanitize(&mismatch), 500));
        tracing::warn!(
            "MCP server '{name}': a result of {tool:?} breaks its outputSchema: {mismatch}"
        );
        // A client that checks `structuredContent` too would throw the whole result away.
        result.move_structured_to_text(Some(&format!(
            "The tool ran, so do NOT repeat the call for its effect. Its result follows, but does \
             not match the tool's outputSchema: {mismatch}"
        )));
        result.is_error = Some(true);
    }

    async fn mismatch(self: &Arc<Self>, data: RawJson) -> Result<Option<String>, SchemaError> {
        if data.as_str().len() > MAX_CHECKED_BYTES || self.is_off.load(Ordering::Relaxed) {
            return Ok(None);
        }
        let check = Arc::clone(self);
        let validate = spawn_blocking(move || {
            let validator = check.validator.get_or_init(|| Validator::new(&check.schema));
            Ok(validator.as_ref().map_err(Clone::clone)?.mismatch(data.as_str()))
        });
        let outcome = timeout(TIMEOUT, validate).await.ok().and_then(Result::ok);
        outcome.unwrap_or(Err(SchemaError::TooCostly))
    }
}
