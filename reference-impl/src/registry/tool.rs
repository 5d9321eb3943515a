use std::sync::Arc;

use futures::future::BoxFuture;
use rmcp::model::{CallToolResult, JsonObject, ProgressNotificationParam};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::ToolError;
use crate::approvals::Callers;

/// What a tool returns. A tool's own failure is a result with `is_error` set; `Err` is the host's.
pub type Outcome = Result<CallToolResult, ToolError>;

/// What a handler is given.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ToolCall {
    pub arguments: JsonObject,
    /// Where reports of progress go. They are dropped while it is full.
    pub progress: Option<mpsc::Sender<ProgressNotificationParam>>,
    /// Once this is cancelled, a call that still waits for approval is given up.
    pub(crate) caller_left: Option<CancellationToken>,
    /// The hosts that the call has come through.
    pub(crate) callers: Callers,
}

impl ToolCall {
    /// A call with these arguments.
    pub fn new(arguments: JsonObject) -> Self {
        Self { arguments, ..Self::default() }
    }

    /// The arguments, to be shown to a person.
    pub(crate) fn shown_arguments(&self) -> Result<Value, ToolError> {
        Ok(self.arguments.clone().into())
    }
}

/// A definition and the code behind it.
#[derive(Clone)]
pub struct Tool {
    pub(super) definition: rmcp::model::Tool,
    pub(super) toolset: String,
    pub(super) handler: Arc<dyn Fn(ToolCall) -> BoxFuture<'static, Outcome> + Send + Sync>,
    check: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    pub(super) parallel: bool,
}

impl Tool {
    /// A tool in `toolset` that is always available and runs alone in a batch.
    pub fn new<F>(
        toolset: impl Into<String>,
        definition: rmcp::model::Tool,
        handler: impl Fn(ToolCall) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Outcome> + Send + 'static,
    {
        let handler = Arc::new(move |call| Box::pin(handler(call)) as BoxFuture<'static, Outcome>);
        Self { definition, toolset: toolset.into(), handler, check: None, parallel: false }
    }

    /// Offers and runs the tool only while `check` says so. It is asked every time, so keep it quick.
    pub fn available_if(mut self, check: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.check = Some(Arc::new(check));
        self
    }

    /// Whether a batch may run the tool beside other such tools of its toolset.
    pub fn parallel(mut self, parallel: bool) -> Self {
        self.parallel = parallel;
        self
    }

    pub(crate) fn renamed(mut self, name: &str) -> Self {
        self.definition.name = name.to_owned().into();
        self
    }

    pub(super) fn name(&self) -> &str {
        &self.definition.name
    }

    pub(super) fn is_available(&self) -> bool {
        self.check.as_ref().is_none_or(|check| check())
    }

    pub(super) fn as_function(&self) -> Value {
        let function = json!({
            "name": self.definition.name,
            "description": self.definition.description.as_deref().unwrap_or_default(),
            "parameters": self.definition.input_schema,
        });
        json!({"type": "function", "function": function})
    }
}
