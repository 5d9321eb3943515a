//! The gateway on Streamable HTTP, with its checks of `Host`, `Origin` and the bearer token.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::serve::ListenerExt;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use subtle::ConstantTimeEq;
use tokio::net::TcpListener;

use super::Gateway;
use crate::client::Host;
use crate::client::wire::MAX_MESSAGE_BYTES;

/// Who may use a gateway that listens on HTTP.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Access {
    /// The bearer token that every request must carry.
    pub token: Option<String>,
    /// With no `token`, lets in every user of this machine. It counts only on a loopback address.
    pub allow_no_token: bool,
    /// The names by which clients reach the gateway, beside `localhost` and IP addresses.
    pub host_names: Vec<String>,
}

/// Serves any number of clients at `/mcp`, until the future is dropped.
pub async fn serve_http(host: Host, listener: TcpListener, access: Access) -> io::Result<()> {
    if !access.is_safe_on(listener.local_addr()?.ip()) {
        let message = "a token is needed, or on a loopback address `allow_no_token`";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_max_request_body_bytes(MAX_MESSAGE_BYTES);
    let _end_sessions = config.cancellation_token.clone().drop_guard();
    let gateway = move || Ok(Gateway::new(host.clone()));
    let service =
        StreamableHttpService::new(gateway, Arc::new(LocalSessionManager::default()), config);
    let shared = Arc::new((service, access));
    let handle = move |request: Request| {
        let shared = Arc::clone(&shared);
        async move {
            let (service, access) = &*shared;
            match access.check(request.headers()) {
                Err(refusal @ (StatusCode::UNAUTHORIZED, _)) => {
                    (refusal.0, [(header::WWW_AUTHENTICATE, "Bearer")], refusal.1).into_response()
                }
                Err(refusal) => refusal.into_response(),
                Ok(()) if request.uri().path().trim_end_matches('/') == "/mcp" => {
                    super::bodies::handle(service, request).await
                }
                Ok(()) => (StatusCode::NOT_FOUND, "The MCP endpoint is /mcp.").into_response(),
            }
        }
    };
    // A stream's small writes would otherwise each wait for the client's delayed acknowledgement.
    let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
    axum::serve(listener, Router::new().fallback(handle)).await
}

impl Access {
    /// Whether these settings protect a gateway that listens on `address`.
    pub(crate) fn is_safe_on(&self, address: IpAddr) -> bool {
        match &self.token {
            Some(token) => !token.trim().is_empty(),
            None => self.allow_no_token && address.is_loopback(),
        }
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), (StatusCode, &'static str)> {
        let forbid = |reason| Err((StatusCode::FORBIDDEN, reason));
        let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = text(header::HOST).unwrap_or_default();
        // Guards against DNS rebinding: such a page still sends its own name as `Host`.
        if !host.parse().is_ok_and(|authority: Authority| self.allows_host(authority.host())) {
            return forbid("This host name is not allowed. Add it with --allow-host.");
        }
        // The gateway serves no pages, so any other origin is a page from somewhere else.
        if text(header::ORIGIN).is_some_and(|origin| {
            origin.split_once("://").is_none_or(|(_, origin)| !origin.eq_ignore_ascii_case(host))
        }) {
            return forbid("Requests from web pages of other origins are not allowed.");
        }
        let given = text(header::AUTHORIZATION)
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let is_given = |token: &String| {
            given.is_some_and(|(_, given)| given.trim().as_bytes().ct_eq(token.as_bytes()).into())
        };
        if !self.token.as_ref().is_none_or(is_given) {
            return Err((StatusCode::UNAUTHORIZED, "The bearer token is missing or wrong."));
        }
        Ok(())
    }

    fn allows_host(&self, name: &str) -> bool {
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || name.eq_ignore_ascii_case("localhost")
            || self.host_names.iter().any(|known| known.eq_ignore_ascii_case(name))
    }
}
