//! `completion/complete`, which goes to the server of the prompt or the template.

use rmcp::model::ErrorCode;

use super::replies::{self, Answer};
use super::request::Request;
use super::state::Gateway;
use super::{handshake, prompts, resources};
use crate::client::server::Utility;
use crate::json::{self, RawJson};
use crate::registry::NoResult;
use crate::rpc::RpcError;
use crate::rpc::names::COMPLETE;

pub(super) async fn complete(gateway: &Gateway, request: &Request) -> Answer {
    let reference = request.raw.part(request.raw.get("ref").unwrap_or(request.raw.as_str()));
    let (key, utility, (server, own)) =
        match (reference.text("type").as_deref(), reference.text("name"), reference.text("uri")) {
            (Some("ref/prompt"), Some(name), _) => {
                ("name", Utility::GetPrompt, prompts::find(gateway, &name).await?)
            }
            (Some("ref/resource"), _, Some(uri)) => {
                ("uri", Utility::ReadResource, resources::find_template(gateway, &uri).await?)
            }
            _ => {
                return Err(RpcError::invalid_params(
                    "`ref` must name a prompt or a resource template",
                ));
            }
        };
    let no_values =
        || replies::relayed(request, Ok(RawJson::new(r#"{"completion":{"values":[]}}"#)));
    if !server.offers_freely(utility) {
        return no_values();
    }
    let reference = reference.with(key, Some(&json::quote(&own)));
    match server.relay(request.upstream(COMPLETE, "").with("ref", reference.as_str())).await {
        // The gateway has declared completions for another server.
        Err(NoResult::Rejected { error, .. })
            if error.code == ErrorCode::METHOD_NOT_FOUND
                && handshake::offer(gateway, false).completions =>
        {
            no_values()
        }
        outcome => replies::relayed(request, outcome),
    }
}
