//! `tools/list` and `tools/call`, which go to the registry.

use std::sync::Arc;

use futures::future::join_all;

use super::links;
use super::replies::{self, Answer};
use super::request::Request;
use super::state::Gateway;
use crate::client::server::Server;
use crate::client::wire;
use crate::json::RawJson;
use crate::registry::{NoResult, RawOutcome, RawResult, ToolCall};
use crate::rpc::names::LIST_TOOLS;

pub(super) async fn list(gateway: &Gateway, request: &Request) -> Answer {
    gateway.ready().await;
    let registry = gateway.host.registry();
    registry.refresh().await;
    let (servers, mut listing) = (gateway.host.servers(), wire::Request::new(LIST_TOOLS));
    listing.relayed = request.relayed.clone();
    let own = servers.iter().map(async |it| Some((it.name(), it.own_tools(&listing).await?)));
    let own = Vec::from_iter(join_all(own).await.into_iter().flatten());
    replies::list(request, "tools", registry.listed(request.is_modern(), &own), "")
}

pub(super) async fn call(gateway: &Gateway, request: &mut Request) -> Answer {
    let mut call = ToolCall::from_raw(request.arguments.take().unwrap_or_else(RawJson::empty));
    call.relayed = std::mem::take(&mut request.relayed);
    (call.callers, call.caller_left) =
        (std::mem::take(&mut request.caller.hosts), request.caller.left.take());
    let (host, name) = (&gateway.host, &request.target);
    gateway.wait_for_tool(name).await;
    let server = || host.server(&host.registry().server_of(name)?);
    match host.registry().call_raw(name, call).await {
        Ok(result) if !result.may_have_links => Ok(result.into_frame(request.is_modern())),
        outcome => Box::pin(finish(gateway, request, server(), outcome)).await,
    }
}

/// The reply for what a tool of `server` has come to. A failure of the host's is a result, so that
/// the model reads of it.
pub(super) async fn finish(
    gateway: &Gateway,
    request: &Request,
    server: Option<Arc<Server>>,
    outcome: RawOutcome,
) -> Answer {
    let result = match (outcome, server) {
        (Ok(mut result), Some(server)) => {
            result.content = links::in_blocks(gateway, &server, result.content).await;
            result
        }
        (Ok(result), None) => result,
        (Err(NoResult::Failed(error)), _) => RawResult::error(&error.to_string()),
        (Err(NoResult::Interim(result)), Some(server)) => {
            return replies::relayed(
                request,
                Ok(gateway.tasks.on_created(&server, request.exchange.owner(), &result)),
            );
        }
        (Err(other), _) => return replies::relayed(request, Err(other)),
    };
    Ok(result.into_frame(request.is_modern()))
}
