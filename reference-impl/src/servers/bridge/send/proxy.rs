//! Chooses the proxy through which a platform is reached, from the environment and the home's
//! `.env`.

use reqwest::{NoProxy, Proxy};
use url::Url;

use super::{PlatformSettings, SendError, SendResult};
use crate::client::net;

#[derive(Clone)]
pub(super) struct Proxies {
    /// The platform's own proxy, such as `TELEGRAM_PROXY`.
    own: Option<Setting>,
    https: Option<Setting>,
    http: Option<Setting>,
    exceptions: Option<String>,
}

/// A variable's name and value.
type Setting = (String, String);

impl Proxies {
    /// The HTTP client would find the usual variables by itself, but not in the home's `.env`.
    pub(super) fn read(settings: &PlatformSettings) -> SendResult<Self> {
        let variable = |name: &str| {
            let value = settings.variable(name).or_else(|| settings.variable(&name.to_lowercase()));
            Some((name.to_owned(), value?))
        };
        let name = format!("{}_PROXY", settings.platform().to_uppercase());
        Ok(Self {
            own: settings.get(&name, "proxy_url")?.map(|url| (name, url)),
            https: variable("HTTPS_PROXY").or_else(|| variable("ALL_PROXY")),
            http: variable("HTTP_PROXY").or_else(|| variable("ALL_PROXY")),
            exceptions: variable("NO_PROXY").map(|(_, hosts)| hosts),
        })
    }

    /// The proxy for `target`, and its URL. One that cannot be used is an error, since the user
    /// does not want a direct connection. It is never quoted, as it may hold a password.
    pub(super) fn for_url(&self, target: &Url) -> SendResult<Option<(Proxy, Url)>> {
        let general = if target.scheme() == "https" { &self.https } else { &self.http };
        let general = general.as_ref().filter(|_| !net::is_loopback(target));
        let Some((name, written)) = self.own.as_ref().or(general) else { return Ok(None) };
        let url = match written.split_once("://") {
            None => format!("http://{written}"),
            // As in Hermes, the proxy looks names up: local DNS may be what is blocked.
            Some(("socks" | "socks5", rest)) => format!("socks5h://{rest}"),
            Some(_) => written.clone(),
        };
        let schemes = ["http", "https", "socks4", "socks4a", "socks5h"];
        let url = Url::parse(&url).ok().filter(|url| schemes.contains(&url.scheme()));
        let proxy = url.and_then(|url| Some((Proxy::all(url.clone()).ok()?, url)));
        let invalid =
            || SendError::InvalidSetting(name.clone(), "the URL of an HTTP or SOCKS proxy");
        let (proxy, url) = proxy.ok_or_else(invalid)?;
        Ok(Some((proxy.no_proxy(self.exceptions.as_deref().and_then(NoProxy::from_string)), url)))
    }
}
