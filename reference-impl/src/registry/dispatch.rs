//! Runs the registry's tools, one at a time or as the batch of one model turn. A handler's panic
//! becomes an error of that call.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::{BoxFuture, join_all, ready};
use indexmap::IndexMap;
use serde_json::Value;

use super::reply::{self, Reply};
use super::tool::{Handler, HandlerFn};
use super::{Entry, Outcome, RawOutcome, Registry, ToolCall, ToolError, progress};

impl Registry {
    /// Runs a tool and returns its result as it is, but for a number that a `Value` would round:
    /// that becomes a string of its digits. Dropping the future cancels the call.
    pub async fn call(&self, name: &str, call: ToolCall) -> Outcome {
        let entry = self.callable(name)?;
        catch_panic(name, async {
            match &entry.tool.handler {
                Handler::Typed(handler) => handler(call.parsed()?).await,
                Handler::Raw(handler) => handler(call).await?.into_typed(),
            }
        })
        .await
    }

    /// Like [`Registry::call`], but an MCP tool's result stays the text that it came in.
    pub(crate) fn call_raw<'a>(
        &self,
        name: &'a str,
        call: ToolCall,
    ) -> impl Future<Output = RawOutcome> + use<'a> {
        // The handler's own future is all that this one holds, since a call is large to move about.
        let run: BoxFuture<'static, RawOutcome> =
            match self.callable(name).as_ref().map(|it| &it.tool.handler) {
                Ok(Handler::Raw(handler)) => handler(call),
                Ok(Handler::Typed(handler)) => Box::pin(call_typed(Arc::clone(handler), call)),
                Err(error) => Box::pin(ready(Err(error.clone().into()))),
            };
        catch_panic(name, run)
    }

    /// Runs a tool for a model: the reply is `{"result": ...}` or `{"error": ...}`. Binary parts
    /// are saved in the home of the [`crate::Host`] and appear as `MEDIA:path`. A number that a
    /// `Value` would round becomes a string of its digits.
    pub async fn dispatch(&self, name: &str, arguments: Value) -> Value {
        self.reply_to(name, ToolCall::from_value(arguments)).await.into_value()
    }

    /// [`Registry::dispatch`] with JSON text on both sides, in which every number stays as written.
    pub async fn dispatch_json(&self, name: &str, arguments: &str) -> String {
        self.reply_to(name, ToolCall::from_json(arguments)).await.to_string()
    }

    /// Dispatches the tool calls of one model turn and gives the replies in the same order.
    ///
    /// Toolsets proceed side by side. Within one, calls run in the order given, except that
    /// neighbours which are both [`Tool::parallel`](super::Tool::parallel) run at once.
    pub async fn dispatch_batch(&self, calls: Vec<(String, Value)>) -> Vec<Value> {
        let calls = calls.into_iter().map(|(name, them)| (name, ToolCall::from_value(them)));
        self.reply_to_batch(calls.collect()).await.into_iter().map(Reply::into_value).collect()
    }

    pub(crate) async fn reply_to_batch(
        &self,
        calls: Vec<(String, Result<ToolCall, ToolError>)>,
    ) -> Vec<Reply> {
        let table = self.snapshot();
        let mut lanes: IndexMap<Option<&str>, Vec<(usize, bool)>> = IndexMap::new();
        for (index, (name, _)) in calls.iter().enumerate() {
            let tool = table.get(name).map(|entry| &entry.tool);
            let lane = lanes.entry(tool.map(|tool| tool.toolset.as_str())).or_default();
            lane.push((index, tool.is_some_and(|tool| tool.parallel)));
        }
        let calls = &calls;
        let run = |&(index, _): &(usize, bool)| async move {
            (index, self.reply_to(&calls[index].0, calls[index].1.clone()).await)
        };
        let run_lane = |lane: Vec<(usize, bool)>| async move {
            let mut replies = Vec::new();
            let groups: Vec<_> =
                lane.chunk_by(|(_, first), (_, second)| *first && *second).collect();
            for group in groups {
                replies.extend(join_all(group.iter().map(run)).await);
            }
            replies
        };
        let by_lane = join_all(lanes.into_values().map(run_lane)).await;
        let mut replies: Vec<_> = by_lane.into_iter().flatten().collect();
        replies.sort_by_key(|(index, _)| *index);
        replies.into_iter().map(|(_, reply)| reply).collect()
    }

    async fn reply_to(&self, name: &str, call: Result<ToolCall, ToolError>) -> Reply {
        let outcome = async { self.call_raw(name, call?).await }.await;
        reply::render(outcome, self.0.media.load_full()).await
    }

    fn callable(&self, name: &str) -> Result<Arc<Entry>, ToolError> {
        let entry = self.entry(name).ok_or_else(|| ToolError::UnknownTool(name.to_owned()))?;
        if !entry.tool.is_available() {
            return Err(ToolError::Unavailable(name.to_owned()));
        }
        Ok(entry)
    }
}

async fn call_typed(handler: HandlerFn<Outcome>, call: ToolCall) -> RawOutcome {
    let mut call = call.parsed()?;
    let Some(client) = call.relayed.downstream.take().filter(|it| it.wants_progress()) else {
        return Ok(handler(call).await?.into());
    };
    let run = |sender| handler(ToolCall { progress: Some(sender), ..call });
    Ok(progress::reporting(client, run).await?.into())
}

fn catch_panic<T, E: From<ToolError>>(
    name: &str,
    run: impl Future<Output = Result<T, E>>,
) -> impl Future<Output = Result<T, E>> {
    let panicked = move |_| Err(ToolError::Failed(format!("{name} panicked")).into());
    AssertUnwindSafe(run).catch_unwind().map(move |outcome| outcome.unwrap_or_else(panicked))
}
