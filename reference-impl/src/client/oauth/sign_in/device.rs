//! The device authorization grant (RFC 8628), for a machine that no browser can come back to.

use std::time::Duration;

use tokio::time::{sleep, timeout};
use url::Url;

use super::SignIn;
use crate::client::oauth::error::OAuthError;
use crate::client::oauth::store::{Registration, Tokens};
use crate::client::oauth::token;
use crate::client::oauth::transport::{is_secure, redacted_url};

pub(super) const ENDPOINT: &str = "device_authorization_endpoint";
const GRANT_TYPE: &str = "urn:ietf:params:oauth:grant-type:device_code";
/// Never visited. Many servers register no client without a redirect URI, and Hermes reads no
/// registration that lacks one.
const REDIRECT_URI: &str = "http://127.0.0.1/callback";
/// The default between polls, and what `slow_down` adds.
const INTERVAL: Duration = Duration::from_secs(5);

impl SignIn<'_> {
    pub(super) async fn with_device_code(
        mut self,
        show: impl FnOnce(&Url, Option<&str>),
    ) -> Result<(Registration, Tokens), OAuthError> {
        if !self.metadata.has(ENDPOINT) {
            return Err(OAuthError::NoDeviceFlow);
        }
        let url = self.metadata.endpoint(ENDPOINT)?;
        let mut client = match self.client.take() {
            Some(client) => client,
            None => self.register(GRANT_TYPE, REDIRECT_URI).await?,
        };
        client.redirect_uris = Some(vec![REDIRECT_URI.to_owned()]);

        let transport = &mut self.transport;
        let mut form = vec![("resource", self.resource)];
        form.extend(self.scope.map(|scope| ("scope", scope)));
        let answer =
            token::post(transport, self.metadata, &mut client, &url, &form, "device_code").await?;
        let missing = |field| OAuthError::MissingField { url: redacted_url(&url), field };
        let user_code = answer.text("user_code").ok_or_else(|| missing("user_code"))?;
        // Google says `verification_url`, as a draft of the RFC did.
        let page = answer.text("verification_uri").or(answer.text("verification_url"));
        let page =
            page.and_then(|it| Url::parse(&it).ok()).ok_or_else(|| missing("verification_uri"))?;
        if !is_secure(&page) {
            return Err(OAuthError::Insecure {
                what: "verification_uri",
                url: redacted_url(&page),
            });
        }
        let device_code = answer.text("device_code").unwrap_or_default();
        transport.oauth.redactor.learn(&device_code);
        show(&page, Some(&user_code));

        let duration = |name| Duration::try_from_secs_f64(answer.seconds(name)?).ok();
        let interval = match duration("interval") {
            Some(Duration::ZERO) => Duration::from_secs(1),
            stated => stated.unwrap_or(INTERVAL),
        };
        let lifetime = duration("expires_in").filter(|it| !it.is_zero());
        let limit = lifetime.map_or(self.timeout, |lifetime| lifetime.min(self.timeout));
        let tokens = timeout(limit, self.poll(&mut client, &device_code, interval)).await;
        Ok((client, tokens.map_err(|_| OAuthError::NobodySignedIn(limit))??))
    }

    async fn poll(
        &mut self,
        client: &mut Registration,
        device_code: &str,
        mut interval: Duration,
    ) -> Result<Tokens, OAuthError> {
        let grant =
            [("grant_type", GRANT_TYPE), ("device_code", device_code), ("resource", self.resource)];
        loop {
            sleep(interval).await;
            match token::request(&mut self.transport, self.metadata, client, &grant).await {
                Err(error) if error.code() == "authorization_pending" => {}
                Err(error) if error.code() == "slow_down" => {
                    interval = interval.saturating_add(INTERVAL);
                }
                Err(error) if error.is_transient() => interval = interval.saturating_mul(2),
                outcome => return outcome,
            }
        }
    }
}
