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
    let shown = all.iter().filter(|(server, _)| server.offers_freely(Utility::ListResources));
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
    let (candidates, mut first_error) = (candidates(gateway, &request.target).await, None);
    let is_search = candidates.len() > 1;
    for (server, own) in candidates {
        match read(Arc::clone(&server), own).await {
            Err(error) => first_error = first_error.or(Some(error)),
            found => {
                if is_search {
                    uris::note_unlisted(gateway, &server, &request.target);
                }
                return replies::relayed(request, found);
            }
        }
    }
    replies::relayed(request, Err(first_error.unwrap_or_else(|| not_found(&request.target))))
}

/// The server of `uri` with its own URI for it. If no server claims it, any may have it, since a
/// resource need not be listed.
pub(super) async fn candidates(gateway: &Gateway, uri: &str) -> Vec<(Arc<Server>, String)> {
    let mut all = Vec::from_iter(uris::resolve(gateway, uri));
    if all.is_empty() {
        let servers = match Claims::load(gateway).await.owner(uri) {
            Some(owner) => vec![owner],
            None => catalogs::servers(gateway, CatalogKind::Resources),
        };
        all.extend(servers.into_iter().map(|server| (server, uri.to_owned())));
    }
    all.retain(|(server, _)| server.offers(Utility::ReadResource));
    all
}

pub(super) fn not_found(uri: &str) -> NoResult {
    let error = RpcError::new(ErrorCode::RESOURCE_NOT_FOUND, "Resource not found");
    NoResult::Rejected { server: String::new(), error: error.with_data(json!({"uri": uri})) }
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
    result.edited(contents.filter_map(edit))
}
