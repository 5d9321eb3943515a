//! Who may use the gateway on HTTP: the checks of `Host`, `Origin` and the bearer token.

use std::net::IpAddr;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use subtle::ConstantTimeEq;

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

impl Access {
    /// Whether these settings protect a gateway that listens on `address`.
    pub(crate) fn is_safe_on(&self, address: IpAddr) -> bool {
        match &self.token {
            Some(token) => !token.trim().is_empty(),
            None => self.allow_no_token && address.is_loopback(),
        }
    }

    pub(super) fn check(&self, headers: &HeaderMap) -> Result<(), (StatusCode, &'static str)> {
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
