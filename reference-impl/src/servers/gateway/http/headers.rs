//! Checks the headers of a request to the gateway: the media types, and those in which revision
//! 2026-07-28 repeats parts of the body.

use axum::http::{HeaderMap, HeaderName, header};
use rmcp::model::ErrorCode;

use crate::client::wire::request_headers::{self, METHOD, NAME, VERSION};
use crate::json::{self, RawJson};
use crate::registry::Registry;
use crate::rpc::RpcError;
use crate::rpc::names::{CALL_TOOL, modern_target_key};
use crate::servers::gateway::request::Params;

/// Whether `Accept` admits this media type. No header admits all.
pub(super) fn accepts(headers: &HeaderMap, kind: &str) -> bool {
    let ranges = headers
        .get_all(header::ACCEPT)
        .iter()
        .flat_map(|it| it.to_str().unwrap_or_default().split(','));
    let admits = |range: &str| match range.strip_suffix('*') {
        Some(start) => start == "*/" || kind.starts_with(start),
        None => range.eq_ignore_ascii_case(kind),
    };
    !headers.contains_key(header::ACCEPT) || ranges.map(essence).any(admits)
}

pub(super) fn is_json(headers: &HeaderMap) -> bool {
    let kind = headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    kind.is_some_and(|kind| essence(kind).eq_ignore_ascii_case("application/json"))
}

fn essence(media_type: &str) -> &str {
    media_type.split(';').next().unwrap_or_default().trim()
}

/// Refuses a modern request unless its headers say what its body does.
pub(super) fn check_repeated(
    headers: &HeaderMap,
    method: &str,
    params: &Params,
    registry: &Registry,
) -> Result<(), RpcError> {
    let is_plain = |name, text: &str| headers.get(name).is_some_and(|value| value == text);
    let decoded = |name: &HeaderName| headers.get(name).map(request_headers::decode);
    require(is_plain(VERSION, params.version.as_deref().unwrap_or_default()), &VERSION)?;
    require(is_plain(METHOD, method), &METHOD)?;
    if modern_target_key(method).is_some() {
        require(decoded(&NAME).flatten().is_some_and(|name| name == params.target), &NAME)?;
    }
    let Some(schema) =
        (method == CALL_TOOL).then(|| registry.input_schema(&params.target)).flatten()
    else {
        return Ok(());
    };
    let arguments = params.arguments.as_ref().map_or("{}", RawJson::as_str);
    for parameter in request_headers::header_parameters(&schema).unwrap_or_default() {
        let is_repeated = match (parameter.value_in(arguments), decoded(&parameter.header)) {
            (None, None) => true,
            (Some(value), Some(Some(text))) => is_same(value, &text),
            _ => false,
        };
        require(is_repeated, &parameter.header)?;
    }
    Ok(())
}

/// Whether a header's text stands for the JSON `value`. Numbers are compared as numbers.
fn is_same(value: &str, text: &str) -> bool {
    match json::string(value) {
        Some(string) => string == text,
        None => {
            value == text || value.parse::<f64>().is_ok_and(|number| text.parse() == Ok(number))
        }
    }
}

fn require(holds: bool, header: &HeaderName) -> Result<(), RpcError> {
    let mismatch =
        || format!("Header mismatch: {header} is missing, malformed, or not what the body says.");
    if holds { Ok(()) } else { Err(RpcError::new(ErrorCode::HEADER_MISMATCH, mismatch())) }
}
