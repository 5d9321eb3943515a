//! The bodies of HTTP requests to the gateway, and of its responses.

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use rmcp::transport::StreamableHttpService;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;

use super::Gateway;

pub(super) async fn handle(
    service: &StreamableHttpService<Gateway, LocalSessionManager>,
    request: Request,
) -> Response {
    service.handle(request).await.into_response()
}
