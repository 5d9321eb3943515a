//! Builds the HTTP clients for servers, OAuth, models and platforms, and reads their responses. No client
//! follows a redirect by itself, since each caller must decide where its credentials may go.

mod cookies;
mod tls;

use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{env, io};

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use reqwest::header::{ACCEPT_ENCODING, COOKIE, HeaderMap, HeaderName, LOCATION, RETRY_AFTER};
use reqwest::{Client, ClientBuilder, Response, redirect};
use rustls::crypto::CryptoProvider;
use url::{Host, Url};

pub(crate) use self::cookies::Cookies;
use crate::config::{ClientCertificate, HttpConfig, Trust};
use crate::rpc::buffer;

pub(crate) const MAX_REDIRECTS: usize = 5;
const CA_FILE_VARIABLE: &str = "SSL_CERT_FILE";
/// Servers often close a quiet connection after 5 s. A request that crosses the close is lost with
/// its outcome unknown, so connections are given up well before.
const POOL_IDLE_TIMEOUT: Duration = Duration::from_secs(2);
/// A wrong date or unit must not shut a server out for days.
const MAX_RETRY_AFTER: Duration = Duration::from_secs(60 * 60);

/// Why an HTTP client could not be built, or a body could not be read. No variant shows a URL, which
/// may hold a key.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NetError {
    #[error("the header {0:?} is not valid")]
    Header(String),
    #[error(transparent)]
    Pem(#[from] tls::PemError),
    #[error("TLS cannot be set up: {0}")]
    Tls(String),
    #[error("{}", cause(.0))]
    Body(reqwest::Error),
}

/// A client for the origin of `url`, with the system's authorities and cookies of its own.
pub(crate) fn client(url: &Url) -> Result<Client, NetError> {
    build(builder(url, &Trust::System, None)?.cookie_store(true))
}

/// As [`client`], for an entry's own origin. It sends the entry's headers and the server's cookies.
pub(crate) fn server_client(config: &HttpConfig, cookies: &Cookies) -> Result<Client, NetError> {
    let mut headers = HeaderMap::new();
    for (name, value) in &config.headers {
        let header = name.parse::<HeaderName>().ok().zip(value.parse().ok());
        let (name, value) = header.ok_or_else(|| NetError::Header(name.clone()))?;
        headers.insert(name, value);
    }
    // An `Accept-Encoding` that was copied from a browser asks for encodings that could not be read.
    if headers.get(ACCEPT_ENCODING).is_some_and(|encodings| encodings != "identity") {
        headers.remove(ACCEPT_ENCODING);
    }
    let cookies = Arc::new(cookies.with_configured(headers.remove(COOKIE)));
    let builder = builder(&config.url, &config.trust, config.client_certificate.as_ref())?;
    build(builder.default_headers(headers).cookie_provider(cookies))
}

/// For another origin that an entry's server refers to. A server with a private authority often
/// has a public sign-in service, so there `ssl_verify` adds to the system's authorities.
pub(crate) fn third_party_builder(
    url: &Url,
    config: &HttpConfig,
) -> Result<ClientBuilder, NetError> {
    let certificate = config.client_certificate.as_ref();
    let builder = match &config.trust {
        Trust::Bundle(path) => builder(url, &Trust::System, certificate)?
            .tls_certs_merge(tls::authorities("ssl_verify", path)?),
        trust => builder(url, trust, certificate)?,
    };
    Ok(builder.cookie_store(true))
}

/// Finishes a client. If that fails, the error names a bad `SSL_CERT_FILE`, which is the usual
/// cause.
pub(crate) fn build(builder: ClientBuilder) -> Result<Client, NetError> {
    builder.build().map_err(|error| {
        let bad_file = ca_file().and_then(|path| tls::authorities(CA_FILE_VARIABLE, &path).err());
        NetError::Tls(bad_file.map_or_else(|| cause(&error), |it| it.to_string()))
    })
}

/// What every client starts from.
pub(crate) fn builder(
    url: &Url,
    trust: &Trust,
    certificate: Option<&ClientCertificate>,
) -> Result<ClientBuilder, NetError> {
    install_cryptography();
    let mut builder = Client::builder()
        .user_agent(concat!("hermes-ref/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        .pool_idle_timeout(POOL_IDLE_TIMEOUT);
    if is_loopback(url) {
        builder = builder.no_proxy();
    }
    builder = match trust {
        // Loading the system's roots is slow, and fails where there are none.
        Trust::System if !needs_tls(url) => builder.tls_certs_only([]),
        // Elsewhere the system's verifier reads the variable itself.
        Trust::System => match ca_file().filter(|_| cfg!(target_vendor = "apple")) {
            Some(path) => builder.tls_certs_merge(tls::authorities(CA_FILE_VARIABLE, &path)?),
            None => builder,
        },
        Trust::Bundle(path) => builder.tls_certs_only(tls::authorities("ssl_verify", path)?),
        Trust::Anything => builder.tls_danger_accept_invalid_certs(true),
    };
    if let Some(files) = certificate {
        builder = builder.identity(tls::identity(files)?);
    }
    Ok(builder)
}

/// Whether a request to `url` uses TLS. A plain one does if its proxy is reached over TLS.
fn needs_tls(url: &Url) -> bool {
    let is_tls_proxy = |name: &&str| env::var(name).is_ok_and(|url| url.starts_with("https://"));
    url.scheme() == "https"
        || !is_loopback(url)
            && ["HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"].iter().any(is_tls_proxy)
}

fn ca_file() -> Option<PathBuf> {
    env::var_os(CA_FILE_VARIABLE).map(PathBuf::from)
}

/// Makes ring the process's rustls provider, unless the program that embeds the host has chosen
/// another.
#[allow(deprecated, reason = "aws-lc adds post-quantum key exchange, and minutes to every build")]
fn install_cryptography() {
    let _ = rustls::crypto::ring::default_provider().install_default();
}

/// 256 bits that cannot be guessed, as text that fits in a URL or a header.
pub(crate) fn random_token() -> io::Result<String> {
    install_cryptography();
    let mut bytes = [0; 32];
    CryptoProvider::get_default()
        .and_then(|provider| provider.secure_random.fill(&mut bytes).ok())
        .ok_or_else(|| io::Error::other("the system gives no random numbers"))?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bytes))
}

/// Where a redirect points.
pub(crate) fn redirect_target(response: &Response) -> Option<Url> {
    let location = response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
    response.url().join(location?.to_str().ok()?).ok()
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// The innermost error. The outer ones say less, and quote the URL with any key in it.
pub(crate) fn cause(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| (*error).source())
        .last()
        .unwrap_or(error)
        .to_string()
}

/// The body, or as much of it as first goes over `limit`.
pub(crate) async fn body(mut response: Response, limit: usize) -> Result<Vec<u8>, NetError> {
    let mut body = Vec::new();
    while body.len() <= limit
        && let Some(chunk) = response.chunk().await.map_err(NetError::Body)?
    {
        buffer::append(&mut body, &chunk);
        tokio::task::consume_budget().await;
    }
    Ok(body)
}

/// `Retry-After`, as seconds or as a date.
pub(crate) fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get(RETRY_AFTER)?.to_str().ok()?.trim();
    let length = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok()?,
        Err(_) => {
            let end = httpdate::parse_http_date(text).ok()?;
            end.duration_since(SystemTime::now()).unwrap_or_default()
        }
    };
    Some(length.min(MAX_RETRY_AFTER))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seconds_and_dates_are_read_and_capped() {
        let read =
            |text: &str| retry_after(&HeaderMap::from_iter([(RETRY_AFTER, text.parse().unwrap())]));
        assert_eq!(read("1.5"), Some(Duration::from_millis(1500)));
        assert_eq!(
            ["999999999999", "Fri, 31 Dec 9999 23:59:59 GMT"].map(read),
            [Some(MAX_RETRY_AFTER); 2]
        );
        assert_eq!(["0", "Sun, 06 Nov 1994 08:49:37 GMT"].map(read), [Some(Duration::ZERO); 2]);
        assert_eq!(["soon", "-1", "nan"].map(read), [None; 3]);
    }
}
