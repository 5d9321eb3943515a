//! Finds out whether a refused request was carried out.
//!
//! A status alone does not show that, since a tool may act and then fail with any of them. So a
//! harmless request follows, in the same session and with the same token. If it is refused in the
//! same way, the refusal came from a layer in front of the tools.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use reqwest::{Method, StatusCode};
use url::Url;

use super::{Endpoint, Outgoing};
use crate::client::wire::http::SESSION;
use crate::client::wire::http::error_response::{ErrorResponse, SessionState};
use crate::client::wire::request::Request;
use crate::client::wire::request_headers::{self, VERSION};
use crate::rpc::names::LIST_TOOLS;

const TIMEOUT: Duration = Duration::from_secs(3);
/// Above the ids of the handshake and of the session, and within 32 bits.
static NEXT_ID: AtomicU64 = AtomicU64::new(1_500_000_000);

/// How a request was sent, and how its credentials were judged.
pub(super) struct Attempt<'a> {
    pub(super) url: &'a Url,
    pub(super) token: Option<&'a str>,
    /// The response is a challenge that OAuth is about to answer.
    pub(super) is_challenge: bool,
}

impl Endpoint {
    /// Sets `not_executed` and `session` in `status`, with a probe if the status leaves them open.
    pub(super) async fn examine(
        &self,
        sent: &Outgoing,
        how: Attempt<'_>,
        status: &mut ErrorResponse,
    ) {
        if status.has_result() {
            return;
        }
        let is_answered = status.answers(sent.request.as_ref().map(|request| request.id));
        let is_call = sent.request.as_ref().is_some_and(|request| request.is_call);
        status.not_executed = match status.code.as_u16() {
            // The other redirects are the usual answer to a POST that was carried out.
            307 | 308 => !is_answered,
            _ if !is_call => status.is_refusal(),
            // These ask for the request to be sent again, and may apply to one tool only.
            429 => status.retry_after.is_some(),
            401 => how.is_challenge && how.token.is_none() && !is_answered,
            403 => how.is_challenge && !is_answered,
            _ => false,
        };
        let checks_session = sent.is_in_session && status.may_end_a_session() && !how.is_challenge;
        // A token is checked before any tool runs. Any other refusal that the probe meets too may
        // have begun with this very call, as when it used up a quota or the proxy lost its server.
        let checks_call = !status.not_executed && status.code == StatusCode::UNAUTHORIZED;
        let Some(probe) = (checks_session || checks_call).then(|| probe_for(sent)).flatten() else {
            return;
        };
        let ask = async {
            self.retry_after.wait().await;
            let Ok(response) = self.send_once(&probe, how.url, how.token).await else { return };
            if response.status().is_success() {
                status.session = SessionState::Alive;
                return;
            }
            let refusal = ErrorResponse::read(response, None, &self.redactor).await;
            refusal.retry_after.into_iter().for_each(|length| self.retry_after.extend(length));
            status.not_executed |= refusal.is_same_refusal(status);
            if checks_session && refusal.may_end_a_session() {
                status.session = SessionState::Gone;
            }
        };
        let _ = tokio::time::timeout(TIMEOUT, ask).await;
    }
}

/// A `tools/list`, since every server with tools has answered one, and not all answer `ping`.
fn probe_for(sent: &Outgoing) -> Option<Outgoing> {
    let (request, context) = (Request::new(LIST_TOOLS), &sent.request.as_ref()?.context);
    let kept = [SESSION, VERSION]
        .into_iter()
        .filter_map(|name| sent.headers.get(&name).cloned().map(|value| (name, value)));
    let mut probe = Outgoing::new(Method::POST, kept.collect());
    if !context.is_empty() {
        request_headers::add(&request, &mut probe.headers);
    }
    let encoded = request.encode(NEXT_ID.fetch_add(1, Ordering::Relaxed), context);
    probe.body = Some((encoded.frame.into_bytes().into(), encoded.delivery));
    Some(probe)
}
