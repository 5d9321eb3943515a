//! Lists and reads resources and their templates.

use std::sync::Arc;

use rmcp::model::ErrorCode;
use serde_json::json;

use super::catalogs;
use super::replies::{self, Answer};
use super::request::Request;
use super::state::Gateway;
use super::uris::{self, Claims};
use crate::client::server::{CatalogKind, Server, Utility};
use crate::config::Era;
use crate::json::{self, RawJson};
use crate::registry::NoResult;
use crate::rpc::names::READ_RESOURCE;
use crate::rpc::{Frame, RpcError};

pub(super) async fn list(gateway: &Gateway, request: &Request, kind: CatalogKind) -> Answer {
    let all = match catalogs::fetch(gateway, kind, request).await {
        Ok(all) => all,
        Err(error) => return replies::relayed(request, Err(error)),
    };
    let claims = Claims::load(gateway).await;
    let shown = all.iter().filter(|(server, _)| server.offers(Utility::ListResources));
    let items =
        shown.flat_map(|(server, catalog)| catalog.items.iter().map(move |item| (server, item)));
    let items = items.map(|(server, (uri, item))| match claims.alias(server, uri, kind) {
        Some(alias) => item.replaced(&[kind.id_key()], &json::quote(&alias)),
        None => item.clone(),
    });
    replies::list(request, kind.key(), Frame::array(items), catalogs::others(&all))
}

pub(super) async fn read(gateway: &Gateway, request: &Request) -> Answer {
    let read = async |server: Arc<Server>, own: String| {
        let upstream = request.upstream(READ_RESOURCE, &own);
        match server.relay_as(Utility::ReadResource, upstream, &request.caller).await {
            Ok(result) if own != request.target => Ok(with_aliases(&server, &result)),
            // The modern era has no code of its own for a resource that does not exist.
            Err(NoResult::Rejected { server: name, mut error })
                if error.code == ErrorCode::INVALID_PARAMS && server.era() == Some(Era::Modern) =>
            {
                error.code = ErrorCode::RESOURCE_NOT_FOUND;
                Err(NoResult::Rejected { server: name, error })
            }
            outcome => outcome,
        }
    };
    replies::relayed(request, at_its_server(gateway, &request.target, read).await)
}

/// Runs `attempt` with the server of `uri` and that server's own URI. If no server claims it, each
/// is tried in turn, since a resource need not be listed.
pub(super) async fn at_its_server<T, F: Future<Output = Result<T, NoResult>>>(
    gateway: &Gateway,
    uri: &str,
    attempt: impl Fn(Arc<Server>, String) -> F,
) -> Result<T, NoResult> {
    let not_found = || {
        let error = RpcError::new(ErrorCode::RESOURCE_NOT_FOUND, "Resource not found");
        NoResult::Rejected { server: String::new(), error: error.with_data(json!({"uri": uri})) }
    };
    let at_one = async |server: Arc<Server>, own: String| match server.offers(Utility::ReadResource)
    {
        true => attempt(server, own).await,
        false => Err(not_found()),
    };
    if let Some((server, own)) = uris::resolve(gateway, uri) {
        return at_one(server, own).await;
    }
    let (claims, mut first_error) = (Claims::load(gateway).await, None);
    if let Some(owner) = claims.owner(uri) {
        return at_one(owner, uri.to_owned()).await;
    }
    for server in catalogs::servers(gateway, CatalogKind::Resources) {
        match at_one(Arc::clone(&server), uri.to_owned()).await {
            Ok(found) => {
                claims.note_unlisted(&server, uri);
                return Ok(found);
            }
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.unwrap_or_else(not_found))
}

/// The server of the template with this public text, and its own text for it.
pub(super) async fn find_template(
    gateway: &Gateway,
    template: &str,
) -> Result<(Arc<Server>, String), RpcError> {
    let found = match uris::resolve(gateway, template) {
        Some(found) => Some(found),
        None => {
            let claims = Claims::load(gateway).await;
            let first = || catalogs::servers(gateway, CatalogKind::Resources).into_iter().next();
            let owner = claims
                .owner_of_template(template)
                .or_else(|| claims.owner(template))
                .or_else(first);
            owner.map(|server| (server, template.to_owned()))
        }
    };
    let found = found.filter(|(server, _)| server.offers(Utility::ReadResource));
    found.ok_or_else(|| RpcError::invalid_params("Unknown resource template"))
}

/// The result of a read by an alias names its contents by aliases too.
fn with_aliases(server: &Server, result: &RawJson) -> RawJson {
    let contents = json::items(result.get("contents").unwrap_or_default());
    let edit = |content| {
        let uri = json::member(content, "uri")?;
        Some((uri, json::quote(&uris::alias(server, &json::string(uri)?))))
    };
    result.edited(&Vec::from_iter(contents.filter_map(edit)))
}
