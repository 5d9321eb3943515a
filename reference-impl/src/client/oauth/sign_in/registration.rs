//! Dynamic client registration (RFC 7591).

use reqwest::RequestBuilder;
use serde_json::json;

use super::SignIn;
use crate::client::oauth::store::Registration;
use crate::client::oauth::token::{AUTH_METHODS, BASIC, POST};
use crate::client::oauth::transport::Redirects;
use crate::client::oauth::{OAuthError, with_timeout};

impl SignIn<'_> {
    /// Registers a new client for `grant_type`.
    pub(super) async fn register(
        &mut self,
        grant_type: &str,
        redirect_uri: &str,
    ) -> Result<Registration, OAuthError> {
        let Self { transport, metadata, scope, .. } = self;
        let failed = |error| OAuthError::Registration(Box::new(error));
        let url = metadata.endpoint("registration_endpoint").map_err(failed)?;
        let config = &transport.oauth.config;
        let offered = ["none", BASIC, POST].into_iter().find(|it| metadata.lists(AUTH_METHODS, it));
        let method = config.token_endpoint_auth_method.as_deref().or(offered).unwrap_or("none");
        let mut request = json!({
            "client_name": config.client_name.as_deref().unwrap_or("hermes-ref"),
            "application_type": "native",
            "redirect_uris": [redirect_uri],
            "grant_types": [grant_type, "refresh_token"],
            "response_types": Vec::from_iter((grant_type == "authorization_code").then_some("code")),
            "token_endpoint_auth_method": method,
        });
        if let Some(scope) = *scope {
            request["scope"] = scope.into();
        }
        let fill = |post: RequestBuilder| post.json(&request);
        let answer = transport.post(&url, Redirects::AnyOrigin, "client_id", fill);
        let answer = with_timeout(answer).await.map_err(failed)?;
        let stated = answer.text("token_endpoint_auth_method");
        Ok(Registration {
            client_id: answer.text("client_id").unwrap_or_default(),
            client_secret: answer.text("client_secret"),
            redirect_uris: Some(vec![redirect_uri.to_owned()]),
            token_endpoint_auth_method: stated.or(config.token_endpoint_auth_method.clone()),
        })
    }
}
