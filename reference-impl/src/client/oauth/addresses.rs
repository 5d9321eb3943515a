//! Guards against SSRF: a server on the internet must not aim the host's OAuth requests at the user's
//! own network. A server that is on that network itself, as on an intranet or a tailnet, may.

use std::net::{IpAddr, SocketAddr};

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use rmcp::transport::auth::OAuthAddressPolicy;
use tokio::net::lookup_host;
use url::{Host, Url};

use super::error::OAuthError;
use crate::config::{HttpConfig, Trust};

/// The check of one host that a server's metadata names.
#[derive(Clone)]
pub(super) struct AddressGuard {
    server: Url,
    /// `ssl_verify` is set, which says that the server is part of a private installation.
    has_private_authority: bool,
    target: Url,
}

impl AddressGuard {
    pub(super) fn new(server: &HttpConfig, target: &Url) -> Self {
        let has_private_authority = server.trust != Trust::System;
        Self { server: server.url.clone(), has_private_authority, target: target.clone() }
    }

    /// An address in the URL itself is never resolved, so it is checked here.
    pub(super) async fn check_literal(&self) -> Result<(), OAuthError> {
        match literal(&self.target) {
            Some(address) => self.filter(vec![(address, 0).into()]).await.map(drop),
            None => Ok(()),
        }
    }

    async fn filter(&self, mut found: Vec<SocketAddr>) -> Result<Vec<SocketAddr>, OAuthError> {
        let are_public = found.iter().all(|it| self.allows(it.ip(), &[]));
        if are_public || self.target.host() == self.server.host() {
            return Ok(found);
        }
        let own: Vec<_> = match (literal(&self.server), self.server.host_str()) {
            (None, Some(name)) => {
                lookup_host((name, 0)).await.into_iter().flatten().map(|it| it.ip()).collect()
            }
            (address, _) => Vec::from_iter(address),
        };
        found.retain(|it| self.allows(it.ip(), &own));
        if found.is_empty() {
            return Err(OAuthError::InternalAddress(self.target.origin().ascii_serialization()));
        }
        Ok(found)
    }

    /// Whether a server at the addresses `own` may send the host to `address`.
    fn allows(&self, address: IpAddr, own: &[IpAddr]) -> bool {
        let policy_at = |own: &IpAddr| {
            let mut url = self.server.clone();
            let _ = url.set_ip_host(*own);
            let policy = OAuthAddressPolicy::new(&url);
            if own.is_loopback() { policy.allowing_private_addresses() } else { policy }
        };
        let mut by_name = OAuthAddressPolicy::new(&self.server);
        if self.has_private_authority {
            by_name = by_name.allowing_private_addresses();
        }
        own.iter().map(policy_at).chain([by_name]).any(|policy| policy.allows_resolved_ip(address))
    }
}

/// The addresses that are checked are the ones that are connected to, so DNS rebinding gains
/// nothing.
impl Resolve for AddressGuard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.clone();
        Box::pin(async move {
            let mut found: Vec<_> = lookup_host((name.as_str(), 0)).await?.collect();
            // Any other name is the user's proxy.
            if guard.target.host_str() == Some(name.as_str()) {
                found = guard.filter(found).await?;
            }
            Ok(Box::new(found.into_iter()) as Addrs)
        })
    }
}

fn literal(url: &Url) -> Option<IpAddr> {
    match url.host()? {
        Host::Ipv4(address) => Some(address.into()),
        Host::Ipv6(address) => Some(address.into()),
        Host::Domain(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_name_in_the_entry_may_have_a_private_address() {
        let [server, issuer] =
            ["https://box.example/mcp", "https://box.example:8443"].map(|url| url.parse().unwrap());
        let found = vec!["100.101.102.103:0".parse().unwrap()];
        let guard = AddressGuard::new(&HttpConfig::new(server), &issuer);
        assert_eq!(guard.filter(found.clone()).await.unwrap(), found);
    }

    #[test]
    fn only_a_server_on_a_private_network_may_use_that_network() {
        let url: Url = "https://mcp.example/mcp".parse().unwrap();
        let guard = AddressGuard::new(&HttpConfig::new(url.clone()), &url);
        let targets = ["203.0.113.9", "10.0.0.9", "100.64.0.9", "127.0.0.1", "fe80::1"];
        for (own, allowed) in [
            ("203.0.113.1", [true, false, false, false, false]),
            ("192.168.0.1", [true, true, true, false, false]),
            ("100.101.102.103", [true, true, true, false, false]),
            ("fd7a:115c:a1e0::1", [true, true, true, false, false]),
            ("127.0.1.1", [true, true, true, true, false]),
        ] {
            let allows = |it: &str| guard.allows(it.parse().unwrap(), &[own.parse().unwrap()]);
            assert_eq!(targets.map(allows), allowed, "{own}");
        }
    }
}
