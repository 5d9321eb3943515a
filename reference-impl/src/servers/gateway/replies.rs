//! Makes a server's result or error into one for a client, whose era may be the other one.

use rmcp::model::ErrorCode;

use super::request::Request;
use crate::json::{self, RawJson};
use crate::registry::NoResult;
use crate::rpc::names::{ELICITATION, READ_RESOURCE, URL_ELICITATION_REQUIRED};
use crate::rpc::{Capability, Frame, RpcError};

/// The result or the error that a client is sent.
pub(super) type Answer = Result<Frame, RpcError>;

/// The start of the keys under which a modern client is asked to visit a legacy server's URLs.
const VISIT: &str = "hermes-ref/visit/";

pub(super) fn empty(request: &Request) -> Answer {
    Ok(Frame::new(if request.is_modern() { r#"{"resultType":"complete"}"# } else { "{}" }))
}

/// A list on one page. `others` are further members, each with a comma before it. What a gateway
/// lists can change at any time, so nothing may cache it.
pub(super) fn list(request: &Request, key: &str, items: Frame, others: &str) -> Answer {
    let mut frame = Frame::default();
    let mut result = frame.object();
    if request.is_modern() {
        result.members(r#","resultType":"complete","ttlMs":0,"cacheScope":"private""#);
    }
    result.key(key).append(items);
    for (key, value) in
        json::members(&json::object_of(others.to_owned())).filter(|(key, _)| !is_modern_key(key))
    {
        result.raw_key(key).text(value);
    }
    result.end();
    Ok(frame)
}

/// A server's reply, with the members that the client's era has and without those that it lacks.
pub(super) fn relayed(request: &Request, outcome: Result<RawJson, NoResult>) -> Answer {
    let result = match outcome {
        Ok(result) | Err(NoResult::Interim(result)) => result,
        Err(NoResult::Failed(error)) => return Err(RpcError::internal(error)),
        Err(NoResult::Rejected { error, .. }) => return rejected(request, error),
    };
    if !result.as_str().starts_with('{') {
        return Err(RpcError::internal("The server's result is not a JSON object."));
    }
    let [kind, ttl, scope] = json::pick(result.as_str(), ["resultType", "ttlMs", "cacheScope"]);
    let is_complete = kind.is_none_or(|kind| kind == "\"complete\"");
    if !is_complete && !request.is_modern() {
        return Err(RpcError::internal(
            "The server's result is of a type that this revision lacks.",
        ));
    }
    let mut frame = Frame::default();
    let mut object = frame.object();
    if request.is_modern() {
        let is_cacheable = is_complete && request.method == READ_RESOURCE;
        for (is_missing, member) in [
            (kind.is_none(), r#","resultType":"complete""#),
            (is_cacheable && ttl.is_none(), r#","ttlMs":0"#),
            (is_cacheable && scope.is_none(), r#","cacheScope":"private""#),
        ] {
            object.members(if is_missing { member } else { "" });
        }
    }
    for (key, value) in json::members(result.as_str()) {
        if request.is_modern() || !is_modern_key(key) {
            object.raw_key(key).json(&result.part(value));
        }
    }
    object.end();
    Ok(frame)
}

/// A server's error. Its code stays, unless it means something else or nothing to this client.
pub(super) fn rejected(request: &Request, mut error: RpcError) -> Answer {
    let is_read = request.method == READ_RESOURCE;
    error.code = match (error.code, request.is_modern()) {
        (URL_ELICITATION_REQUIRED, true) => return visits(request, error),
        (ErrorCode::RESOURCE_NOT_FOUND, true) if is_read => ErrorCode::INVALID_PARAMS,
        // These are about the host's own request, and the client would try to mend its.
        (ErrorCode::HEADER_MISMATCH | ErrorCode::UNSUPPORTED_PROTOCOL_VERSION, true) => {
            ErrorCode::INTERNAL_ERROR
        }
        (code, _) => code,
    };
    Err(error)
}

/// The modern form of -32042: the client has its user visit the URLs, and sends the request again.
fn visits(request: &Request, mut error: RpcError) -> Answer {
    let elicitations = json::items(error.detail(&["elicitations"]).unwrap_or_default());
    let ask = |(index, params)| {
        format!(r#","{VISIT}{index}":{{"method":"{ELICITATION}","params":{params}}}"#)
    };
    let asks = String::from_iter(elicitations.enumerate().map(ask));
    let can_visit = request.exchange.questions.is_some()
        && request.exchange.capabilities.has(Capability::UrlElicitation);
    if asks.is_empty() || !can_visit {
        error.code = ErrorCode::INTERNAL_ERROR;
        return Err(error);
    }
    let mut frame = Frame::new(r#"{"resultType":"input_required","inputRequests":"#);
    frame.owned(json::object_of(asks)).text("}");
    Ok(frame)
}

/// Refuses the second round of such a request, unless the user has agreed to every visit.
pub(super) fn check_visits(request: &Request) -> Result<(), RpcError> {
    if request.relayed.round.is_empty() {
        return Ok(());
    }
    let answers = json::members(request.raw.get("inputResponses").unwrap_or_default());
    let mut visits =
        answers.filter(|(key, _)| json::string(key).is_some_and(|key| key.starts_with(VISIT)));
    if visits.all(|(_, answer)| json::member(answer, "action") == Some("\"accept\"")) {
        return Ok(());
    }
    Err(RpcError::internal(
        "The user did not open a page that the server needs, so nothing was done.",
    ))
}

fn is_modern_key(key: &str) -> bool {
    matches!(key, "\"resultType\"" | "\"ttlMs\"" | "\"cacheScope\"")
}
