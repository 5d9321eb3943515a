//! A [`Tool`] with its handler, and the [`ToolCall`] that the handler is given.

use std::borrow::Cow;
use std::sync::Arc;

use futures::future::BoxFuture;
use rmcp::model::{JsonObject, ProgressNotificationParam};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::progress::ProgressSender;
use super::{Callers, Outcome, RawOutcome, ToolError};
use crate::json::{self, RawJson};
use crate::rpc::{Frame, Relayed};

/// What a handler is given.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ToolCall {
    /// A number that a `Value` would round is a string of its digits here.
    pub arguments: JsonObject,
    /// The arguments as text, in place of `arguments`. An MCP server gets them as they are, and
    /// they are parsed only for any other handler.
    pub(crate) raw_arguments: Option<RawJson>,
    /// Where reports of progress go. They are dropped while it is full. One from an MCP server has
    /// the exact text of its numbers in `_meta["hermes-ref/digits"]`.
    pub progress: Option<mpsc::Sender<ProgressNotificationParam>>,
    /// Once this is cancelled, a call that still waits for approval is given up.
    pub(crate) caller_left: Option<CancellationToken>,
    /// What a gateway's client has sent along.
    pub(crate) relayed: Relayed,
    /// The hosts that the call has come through.
    pub(crate) callers: Callers,
}

impl ToolCall {
    /// A call with these arguments.
    pub fn new(arguments: JsonObject) -> Self {
        Self { arguments, ..Self::default() }
    }

    pub(super) fn from_value(arguments: Value) -> Result<Self, ToolError> {
        match arguments {
            Value::Object(arguments) => Ok(Self::new(arguments)),
            Value::Null => Ok(Self::default()),
            _ => Err(ToolError::InvalidArguments("they must be a JSON object".to_owned())),
        }
    }

    pub(super) fn from_json(text: &str) -> Result<Self, ToolError> {
        let arguments =
            read_arguments(text).map_err(|it| ToolError::InvalidArguments(it.to_string()))?;
        Ok(Self::from_raw(arguments))
    }

    pub(crate) fn from_raw(arguments: RawJson) -> Self {
        Self { raw_arguments: Some(arguments), ..Self::default() }
    }

    /// The arguments as an MCP server gets them.
    pub(crate) fn arguments_text(&self) -> RawJson {
        let encode = || serde_json::to_string(&self.arguments).unwrap_or_else(|_| "{}".to_owned());
        self.raw_arguments.clone().unwrap_or_else(|| RawJson::new(encode()))
    }

    /// What goes to an MCP server beside the arguments. The call is left without it.
    pub(crate) fn take_relayed(&mut self) -> Relayed {
        let mut relayed = std::mem::take(&mut self.relayed);
        if let Some(progress) = self.progress.take() {
            relayed.downstream = Some(Arc::new(ProgressSender::new(progress)));
        }
        relayed
    }

    pub(super) fn parsed(mut self) -> Result<Self, ToolError> {
        match self.raw_arguments.take().map(|text| json::to_value(text.as_str())) {
            None => Ok(self),
            Some(Ok(Value::Object(arguments))) => Ok(Self { arguments, ..self }),
            Some(_) => Err(ToolError::InvalidArguments(ArgumentsError::NoObject.to_string())),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ArgumentsError {
    #[error("they are not JSON ({0})")]
    NotJson(#[from] serde_json::Error),
    #[error("they are not a JSON object")]
    NoObject,
    #[error(transparent)]
    Flaw(#[from] json::InteropError),
}

/// Checks arguments that were written as text. Nothing, or `null`, means `{}`.
pub(crate) fn read_arguments(text: &str) -> Result<RawJson, ArgumentsError> {
    let text = match text.trim_ascii() {
        "" | "null" => "{}",
        text => text,
    };
    serde_json::from_str::<IgnoredAny>(text)?;
    if !text.starts_with('{') {
        return Err(ArgumentsError::NoObject);
    }
    // They will stand in the params of a message.
    json::check(text, 2)?;
    Ok(RawJson::new(json::compact(text)))
}

pub(super) type HandlerFn<T> = Arc<dyn Fn(ToolCall) -> BoxFuture<'static, T> + Send + Sync>;

#[derive(Clone)]
pub(super) enum Handler {
    Typed(HandlerFn<Outcome>),
    /// An MCP server's, which leaves arguments and results as text.
    Raw(HandlerFn<RawOutcome>),
}

/// A definition and the code behind it.
#[derive(Clone)]
pub struct Tool {
    pub(super) definition: rmcp::model::Tool,
    /// The server's definition, if it holds numbers that `definition` rounds. They are marked here.
    pub(super) marked: Option<Arc<rmcp::model::Tool>>,
    /// The server's definition as it was written.
    pub(super) source: Option<RawJson>,
    pub(super) toolset: String,
    pub(super) handler: Handler,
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
        let handler = Handler::Typed(Arc::new(move |call| Box::pin(handler(call))));
        let toolset = toolset.into();
        Self {
            definition,
            marked: None,
            source: None,
            toolset,
            handler,
            check: None,
            parallel: false,
        }
    }

    /// A tool of an MCP server, whose handler takes and returns JSON as text.
    pub(crate) fn of_server<F>(
        toolset: String,
        definition: rmcp::model::Tool,
        (marked, source): (Option<Arc<rmcp::model::Tool>>, Option<RawJson>),
        handler: impl Fn(ToolCall) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = RawOutcome> + Send + 'static,
    {
        let handler = Handler::Raw(Arc::new(move |call| Box::pin(handler(call))));
        Self { definition, marked, source, toolset, handler, check: None, parallel: false }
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

    pub(super) fn renamed(&self, name: &str) -> Self {
        let mut tool = self.clone();
        tool.definition.name = name.to_owned().into();
        tool
    }

    /// Whether it was made of this very `source`. Equal text will not do: after a reload it may be
    /// of another server, which this tool's handler does not call.
    pub(crate) fn is_made_of(&self, source: &RawJson) -> bool {
        self.source.as_ref().is_some_and(|own| own.is_clone_of(source))
    }

    pub(super) fn name(&self) -> &str {
        &self.definition.name
    }

    pub(super) fn is_available(&self) -> bool {
        self.check.as_ref().is_none_or(|check| check())
    }

    /// Adds the definition for a client: the server's own, but for the name, a description that was
    /// missing, and the repairs to the input schema.
    pub(super) fn list_in(&self, frame: &mut Frame, is_modern: bool) {
        let Some(source) = &self.source else {
            frame.serialize(&self.definition);
            return;
        };
        let mut tool = frame.object();
        tool.key("name").string(self.name());
        tool.key("description").string(self.definition.description.as_deref().unwrap_or_default());
        match &self.marked {
            Some(marked) => {
                tool.key("inputSchema").text(&json::to_unmarked_text(&json!(marked.input_schema)))
            }
            None => tool.key("inputSchema").serialize(&self.definition.input_schema),
        };
        for (key, value) in json::members(source.as_str()) {
            let is_left_out = match &*json::string(key).unwrap_or_default() {
                "name" | "description" | "inputSchema" => true,
                // Clients of the earlier era refuse the whole list over any other root.
                "outputSchema" if !is_modern => json::member(value, "type") != Some("\"object\""),
                // And over a null, which some servers write for what they leave out.
                "title" | "outputSchema" | "annotations" | "icons" | "execution" | "_meta" => {
                    value == "null"
                }
                _ => false,
            };
            let set = |_: &str, hint| (hint != "null").then_some(Cow::Borrowed(hint));
            let hints = (key == "\"annotations\"").then(|| json::map_members(value, set).ok());
            if !is_left_out {
                tool.raw_key(key).text(hints.flatten().as_deref().unwrap_or(value));
            }
        }
        tool.end();
    }

    /// The definition with its long numbers marked, under the tool's public name.
    pub(super) fn marked_definition(&self) -> rmcp::model::Tool {
        let Some(marked) = &self.marked else { return self.definition.clone() };
        let mut marked = rmcp::model::Tool::clone(marked);
        marked.name.clone_from(&self.definition.name);
        marked.description.clone_from(&self.definition.description);
        marked
    }
}

/// The definition in OpenAI's function format.
pub(super) fn as_function(definition: &rmcp::model::Tool) -> Value {
    let function = json!({
        "name": definition.name,
        "description": definition.description.as_deref().unwrap_or_default(),
        "parameters": definition.input_schema,
    });
    json!({"type": "function", "function": function})
}
