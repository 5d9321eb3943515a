//! The requests that carry the client's credentials: for tokens, and for a device code.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue};
use reqwest::{RequestBuilder, StatusCode};
use url::{Url, form_urlencoded};

use super::error::OAuthError;
use super::fields::Fields;
use super::metadata::Metadata;
use super::store::{Registration, Tokens};
use super::transport::{Redirects, Transport, redacted_url};
use super::with_timeout;

pub(super) const AUTH_METHODS: &str = "token_endpoint_auth_methods_supported";
pub(super) const BASIC: &str = "client_secret_basic";
pub(super) const POST: &str = "client_secret_post";

/// Posts `grant` to the token endpoint.
pub(super) async fn request(
    transport: &mut Transport<'_>,
    metadata: &Metadata,
    client: &mut Registration,
    grant: &[(&str, &str)],
) -> Result<Tokens, OAuthError> {
    let url = metadata.endpoint("token_endpoint")?;
    let answer = post(transport, metadata, client, &url, grant, "access_token").await?;
    // Servers write "bearer" in any case, leave it out, or say "user" or "bot" for it.
    let kind = answer.text("token_type").unwrap_or_default().to_lowercase();
    if matches!(kind.as_str(), "dpop" | "mac") {
        return Err(OAuthError::TokenType(kind));
    }
    let access_token = answer.text("access_token").filter(|it| HeaderValue::from_str(it).is_ok());
    let access_token = access_token
        .ok_or(OAuthError::MissingField { url: redacted_url(&url), field: "access_token" })?;
    // Zero stands for a token that does not expire. Should it after all, a 401 brings the refresh.
    let mut tokens = Tokens::new(access_token, answer.seconds("expires_in").filter(|it| *it > 0.0));
    tokens.refresh_token = answer.text("refresh_token");
    let scopes = answer.texts("scope").join(" ").replace(',', " ");
    tokens.scope =
        Some(Vec::from_iter(scopes.split_whitespace()).join(" ")).filter(|it| !it.is_empty());
    Ok(tokens)
}

/// Posts `form` with the client's credentials, and notes in `client` how they were accepted.
pub(super) async fn post(
    transport: &mut Transport<'_>,
    metadata: &Metadata,
    client: &mut Registration,
    url: &Url,
    form: &[(&str, &str)],
    expected: &'static str,
) -> Result<Fields, OAuthError> {
    let (mut method, mut fallback) = methods(client, metadata);
    loop {
        let (body, authorization) = encode(form, client, method);
        let secrets = client.client_secret.iter().chain(&authorization);
        secrets.for_each(|secret| transport.oauth.redactor.learn(secret));
        let fill = |mut request: RequestBuilder| {
            if let Some(credentials) = &authorization {
                request = request.header(AUTHORIZATION, format!("Basic {credentials}"));
            }
            request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").body(body.clone())
        };
        let outcome =
            with_timeout(transport.post(url, Redirects::SameOrigin, expected, fill)).await;
        match (outcome, fallback.take()) {
            (Err(error), Some(other)) if refuses_client(&error) => method = other,
            (outcome, _) => {
                if outcome.is_ok() {
                    client.token_endpoint_auth_method = Some(method.to_owned());
                }
                return outcome;
            }
        }
    }
}

/// How to send the secret, and if that is a guess, what to try next.
fn methods(client: &Registration, metadata: &Metadata) -> (&'static str, Option<&'static str>) {
    match client.token_endpoint_auth_method.as_deref() {
        _ if client.client_secret.is_none() => ("none", None),
        Some(BASIC) => (BASIC, None),
        Some(POST) => (POST, None),
        // A server that says "none" and issues a secret all the same looks for it in the form.
        Some(_) => (POST, Some(BASIC)),
        None if metadata.lists(AUTH_METHODS, POST) && !metadata.lists(AUTH_METHODS, BASIC) => {
            (POST, Some(BASIC))
        }
        None => (BASIC, Some(POST)),
    }
}

fn refuses_client(error: &OAuthError) -> bool {
    matches!(error, OAuthError::Refused { status: StatusCode::UNAUTHORIZED, .. })
        || matches!(
            error.code(),
            "invalid_client" | "invalid_request" | "incorrect_client_credentials"
        )
}

/// The body, and the credentials for Basic authentication.
fn encode(form: &[(&str, &str)], client: &Registration, method: &str) -> (String, Option<String>) {
    let mut body = form_urlencoded::Serializer::new(String::new());
    body.extend_pairs(form);
    let secret = client.client_secret.as_deref().unwrap_or_default();
    if method == BASIC {
        let [id, secret] = [client.client_id.as_str(), secret]
            .map(|part| form_urlencoded::byte_serialize(part.as_bytes()).collect::<String>());
        return (body.finish(), Some(BASE64_STANDARD.encode(format!("{id}:{secret}"))));
    }
    body.append_pair("client_id", &client.client_id);
    if method == POST {
        body.append_pair("client_secret", secret);
    }
    (body.finish(), None)
}
