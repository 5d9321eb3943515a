//! The loopback address to which the browser comes back from a sign-in.

use std::net::Ipv4Addr;

use axum::Router;
use axum::http::{StatusCode, Uri};
use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::client::oauth::OAuthError;
use crate::config::OAuthConfig;

pub(super) struct Callback {
    listener: TcpListener,
    pub(super) redirect_uri: String,
}

impl Callback {
    /// Prefers the port of the `registered` address, so that the registration can be used again.
    pub(super) async fn open(
        config: &OAuthConfig,
        registered: Option<&str>,
    ) -> Result<Self, OAuthError> {
        let bind = async |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await;
        let earlier_port = registered
            .and_then(|uri| Url::parse(uri).ok()?.port())
            .filter(|_| config.redirect_port == 0);
        let listener = match bind(earlier_port.unwrap_or(config.redirect_port)).await {
            Err(_) if earlier_port.is_some() => bind(0).await,
            bound => bound,
        };
        let failed = |error| OAuthError::RedirectPort(config.redirect_port, error);
        let listener = listener.map_err(failed)?;
        let host = config.redirect_host.as_deref().unwrap_or("127.0.0.1");
        let port = listener.local_addr().map_err(failed)?.port();
        let redirect_uri =
            config.redirect_uri.clone().unwrap_or_else(|| format!("http://{host}:{port}/callback"));
        Ok(Self { listener, redirect_uri })
    }

    /// Waits for the request whose `state` is that of the sign-in at `page`, and returns its URL.
    pub(super) async fn visit(self, page: &Url) -> Result<Url, OAuthError> {
        let (state, (sender, mut visits)) = (parameter(page, "state"), mpsc::channel(1));
        let receive = move |uri: Uri| {
            // Any page that the user has open can send a request to this port.
            let visit = Url::parse(&format!("http://localhost{uri}"))
                .ok()
                .filter(|url| parameter(url, "state") == state);
            std::future::ready(match visit.map(|visit| sender.try_send(visit)) {
                Some(_) => {
                    (StatusCode::OK, "You can close this page and go back to the application.")
                }
                None => (StatusCode::NOT_FOUND, "This is not part of a sign-in."),
            })
        };
        let done = CancellationToken::new();
        let server = axum::serve(self.listener, Router::new().fallback(receive));
        tokio::spawn(server.with_graceful_shutdown(done.clone().cancelled_owned()).into_future());
        let _stop = done.drop_guard();

        visits.recv().await.ok_or(OAuthError::NoCallback)
    }
}

pub(super) fn parameter(url: &Url, name: &str) -> Option<String> {
    url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}
