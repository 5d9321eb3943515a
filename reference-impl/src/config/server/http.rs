//! The entry of a server that is reached at a URL.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use reqwest::header::{HeaderName, HeaderValue};
use url::Url;

use crate::config::document::{Field, LineError, Read, Section};
use crate::config::home::expand_tilde;

/// A server that is reached over HTTP.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct HttpConfig {
    /// The MCP endpoint.
    pub url: Url,
    /// Names and values, sent with every request to the origin of `url`.
    pub headers: Vec<(String, String)>,
    /// Use the HTTP+SSE transport of 2024-11-05 without trying Streamable HTTP first.
    pub legacy_sse: bool,
    /// `ssl_verify`
    pub trust: Trust,
    /// `client_cert` and `client_key`
    pub client_certificate: Option<ClientCertificate>,
    /// Set if the entry has `auth: oauth`.
    pub oauth: Option<OAuthConfig>,
}

/// Which server certificates are accepted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trust {
    /// Those that the system trusts.
    #[default]
    System,
    /// Only those issued by the authorities in this PEM file.
    Bundle(PathBuf),
    /// Any at all.
    Anything,
}

/// The PEM files with which the host proves who it is.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClientCertificate {
    /// The certificate, followed by any intermediate ones.
    pub chain: PathBuf,
    /// The private key, which may be in the same file.
    pub key: PathBuf,
    /// For a key that is encrypted.
    pub password: Option<String>,
}

/// The `oauth` section of an entry with `auth: oauth`.
#[derive(Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct OAuthConfig {
    /// A client that is registered already.
    pub client_id: Option<String>,
    /// That client's secret.
    pub client_secret: Option<String>,
    /// A client metadata document, for authorization servers that take its URL as the client's id.
    pub client_metadata_url: Option<String>,
    /// The name under which a new client is registered.
    pub client_name: Option<String>,
    /// The scopes to ask for, with spaces between. If `None`, those that the server names.
    pub scope: Option<String>,
    /// The loopback port to which the browser comes back. Zero means any.
    pub redirect_port: u16,
    /// The host in the redirect URI, in place of `127.0.0.1`.
    pub redirect_host: Option<String>,
    /// The address of a proxy in front of `redirect_port`.
    pub redirect_uri: Option<String>,
    /// How long the user has to sign in. Five minutes if `None`.
    pub timeout: Option<Duration>,
    /// Sign in with a code that the user types on any device (RFC 8628), and not through a redirect.
    pub device_flow: bool,
    /// How the client's secret is sent. If `None`, the authorization server's answers decide.
    pub token_endpoint_auth_method: Option<String>,
    /// For requests to the authorization server.
    pub user_agent: Option<String>,
}

/// Leaves out everything that may hold a secret.
impl fmt::Debug for HttpConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HttpConfig")
            .field("origin", &self.url.origin().ascii_serialization())
            .field("legacy_sse", &self.legacy_sse)
            .field("trust", &self.trust)
            .finish_non_exhaustive()
    }
}

impl HttpConfig {
    /// A Streamable HTTP server that needs no credentials.
    pub fn new(url: Url) -> Self {
        Self {
            url,
            headers: Vec::new(),
            legacy_sse: false,
            trust: Trust::default(),
            client_certificate: None,
            oauth: None,
        }
    }

    pub(crate) fn read(url: Url, entry: &Section<'_>) -> Result<Self, LineError> {
        let kinds = [
            ("sse", true),
            ("http", false),
            ("remote", false),
            ("streamable-http", false),
            ("streamable_http", false),
            ("streamableHttp", false),
        ];
        let methods = [("oauth", true), ("header", false), ("bearer", false), ("none", false)];
        let uses_oauth = entry.get("auth").choice(&methods)? == Some(true);
        if !uses_oauth && entry.get("oauth").is_written() {
            entry.get("oauth").warn("this is not used without `auth: oauth`");
        }
        let (headers, kind) =
            (entry.get("headers").section()?, |key| entry.get(key).choice(&kinds));
        Ok(Self {
            url,
            headers: headers.entries().map(read_header).collect::<Result<_, _>>()?,
            legacy_sse: kind("transport")?.or(kind("type")?) == Some(true),
            trust: match entry.get("ssl_verify").flag() {
                Ok(None | Some(true)) => Trust::System,
                Ok(Some(false)) => Trust::Anything,
                Err(_) => (entry.get("ssl_verify").filled_text()?)
                    .map_or(Trust::System, |file| Trust::Bundle(expand_tilde(&file))),
            },
            client_certificate: read_certificate(entry)?,
            oauth: uses_oauth.then(|| read_oauth(entry.get("oauth").section()?)).transpose()?,
        })
    }

    /// Each value that may be a secret, with the name that it goes by.
    pub(crate) fn sensitive_values(&self) -> Vec<(String, String)> {
        let named = |name: &str, value: &str| (name.to_owned(), value.to_owned());
        let secrets = [
            self.url.password(),
            self.client_certificate.as_ref().and_then(|files| files.password.as_deref()),
            self.oauth.as_ref().and_then(|oauth| oauth.client_secret.as_deref()),
        ];
        // A token may be echoed without its scheme.
        let token = |(name, value): &(String, String)| Some(named(name, value.split_once(' ')?.1));
        (self.headers.iter().cloned().chain(self.headers.iter().filter_map(token)))
            .chain(self.url.query_pairs().into_owned())
            .chain(self.url.path().split('/').map(|segment| named("segment", segment)))
            .chain(secrets.into_iter().flatten().map(|secret| named("secret", secret)))
            .collect()
    }
}

fn read_header((name, field): (&str, Field<'_>)) -> Result<(String, String), LineError> {
    // A value pasted from a file or a block scalar ends in a newline.
    let value = field.text()?.unwrap_or_default().trim().to_owned();
    HeaderName::try_from(name).map_err(|_| field.error("this cannot be the name of a header"))?;
    HeaderValue::try_from(&value)
        .map_err(|_| field.error("a header cannot hold a line break or a control character"))?;
    Ok((name.to_owned(), value))
}

fn read_certificate(entry: &Section<'_>) -> Read<ClientCertificate> {
    let (field, key) = (entry.get("client_cert"), entry.get("client_key").filled_text()?);
    let files = |chain: &str, key: &str, password: Option<&String>| {
        let (chain, key) = (expand_tilde(chain), expand_tilde(key));
        Ok(Some(ClientCertificate { chain, key, password: password.cloned() }))
    };
    match (field.filled_texts()?.as_slice(), key) {
        ([], None) => Ok(None),
        ([], Some(_)) => Err(entry.get("client_key").error("`client_cert` is missing")),
        ([chain], key) => files(chain, key.as_ref().unwrap_or(chain), None),
        ([chain, key, password @ ..], None) if password.len() < 2 => files(chain, key, password.first()),
        _ => Err(field.error("expected a path, or else [certificate, key] or [certificate, key, password] with no `client_key`")),
    }
}

fn read_oauth(oauth: Section<'_>) -> Result<OAuthConfig, LineError> {
    let oauth = oauth.with_known_keys(&[
        "client_id",
        "client_secret",
        "client_metadata_url",
        "client_name",
        "scope",
        "redirect_port",
        "redirect_host",
        "redirect_uri",
        "timeout",
        "flow",
        "token_endpoint_auth_method",
        "user_agent",
    ]);
    let methods = ["none", "client_secret_basic", "client_secret_post"].map(|name| (name, name));
    let (_, user_agent) = read_header(("user-agent", oauth.get("user_agent")))?;
    let (text, port) = (|key| oauth.get(key).filled_text(), oauth.get("redirect_port"));
    Ok(OAuthConfig {
        client_id: text("client_id")?,
        client_secret: text("client_secret")?,
        client_metadata_url: text("client_metadata_url")?,
        client_name: text("client_name")?,
        scope: oauth.get("scope").texts()?.map(|scopes| scopes.join(" ")),
        redirect_port: u16::try_from(port.count(0)?.unwrap_or(0))
            .map_err(|_| port.error("expected a port up to 65535"))?,
        redirect_host: text("redirect_host")?,
        redirect_uri: text("redirect_uri")?,
        timeout: oauth.get("timeout").positive_seconds()?,
        device_flow: oauth.get("flow").choice(&[("browser", false), ("device", true)])?
            == Some(true),
        token_endpoint_auth_method: (oauth.get("token_endpoint_auth_method").choice(&methods)?)
            .map(str::to_owned),
        user_agent: Some(user_agent).filter(|name| !name.is_empty()),
    })
}
