//! Parses a client's message. One that cannot be parsed becomes a [`Rejection`] that says why.

use std::borrow::Cow;

use rmcp::model::{
    CallToolRequestParams, ClientJsonRpcMessage, ClientRequest, GetExtensions,
    InitializeRequestParams, JsonRpcMessage, PaginatedRequestParams,
    SubscriptionsListenRequestParams,
};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::from_str;

use super::rejection::{MAX_TOKENS, Rejection, RequestError};
use crate::json::{self, RawJson};
use crate::rpc::Message;
use crate::rpc::names::{CALL_TOOL, LIST_TOOLS, LISTEN};

/// In the extensions of a `tools/call` that [`read_typed`] has read: its arguments as written.
#[derive(Clone)]
pub(crate) struct RawArguments(pub(crate) RawJson);

/// Checks all of a message, and takes only its envelope apart.
pub(crate) fn read(bytes: Vec<u8>) -> Result<Message, Rejection> {
    let is_sound = |text: &str| json::is_plainly_sound(text) || json::check(text, 0).is_ok();
    Message::read_usual(to_text(bytes)?, is_sound).or_else(|text| Ok(read_whole(text)?.0))
}

/// The same for a server that is built on rmcp's types.
pub(super) fn read_typed(bytes: Vec<u8>) -> Result<ClientJsonRpcMessage, Rejection> {
    let (message, whole) = read_whole(to_text(bytes)?)?;
    to_typed(&message, whole.as_str()).map_err(|cause| Rejection::new(whole.as_ref(), cause))
}

fn to_text(bytes: Vec<u8>) -> Result<String, Rejection> {
    let mut text = String::from_utf8(bytes).map_err(|error| {
        Rejection::new(error.as_bytes(), RequestError::NotUtf8(error.utf8_error().valid_up_to()))
    })?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    Ok(text)
}

fn read_whole(text: String) -> Result<(Message, RawJson), Rejection> {
    check(&text).map_err(|cause| Rejection::new(text.as_bytes(), cause))?;
    let whole = RawJson::new(text);
    match Message::read(&whole) {
        Ok(message) => Ok((message, whole)),
        Err(reason) => Err(Rejection::new(whole.as_ref(), RequestError::Envelope(reason.into()))),
    }
}

fn check(text: &str) -> Result<(), RequestError> {
    let validity = from_str::<IgnoredAny>(text);
    if validity.is_err() || !json::is_plainly_sound(text) {
        json::check(text, 0)?;
    }
    validity.map_err(RequestError::NotJson)?;
    match text.trim_ascii_start().as_bytes().first() {
        Some(b'{') => Ok(()),
        Some(b'[') => Err(RequestError::Batch),
        _ => Err(RequestError::Envelope("it is not a JSON object".into())),
    }
}

fn to_typed(message: &Message, text: &str) -> Result<ClientJsonRpcMessage, RequestError> {
    limit_tokens(text)?;
    let explain = || match message {
        Message::Request { method, params, .. } | Message::Notification { method, params } => {
            explain_params(method, params.as_str())
        }
        Message::Response { .. } => None,
    };
    let mut typed = from_str::<ClientJsonRpcMessage>(text).map_err(|error| {
        explain().unwrap_or_else(|| RequestError::Envelope(error.to_string().into()))
    })?;
    if let (JsonRpcMessage::Request(typed), Message::Request { method, params, .. }) =
        (&mut typed, message)
    {
        // rmcp takes a known method with bad params for an unknown one.
        if let Some(cause) =
            matches!(typed.request, ClientRequest::CustomRequest(_)).then(explain).flatten()
        {
            return Err(cause);
        }
        if method == LIST_TOOLS {
            refuse_cursor(params.get("cursor"))?;
        }
        if let Some(arguments) = params.get("arguments").filter(|it| it.starts_with('{')) {
            typed.request.extensions_mut().insert(RawArguments(params.part(arguments)));
        }
    }
    Ok(typed)
}

/// For text that is about to become a tree.
pub(crate) fn limit_tokens(text: &str) -> Result<(), RequestError> {
    let is_over = text.len() > MAX_TOKENS && json::tokens(text).nth(MAX_TOKENS).is_some();
    if is_over { Err(RequestError::TooManyTokens) } else { Ok(()) }
}

/// Our servers list everything on one page, so no cursor can be theirs.
pub(crate) fn refuse_cursor(cursor: Option<&str>) -> Result<(), RequestError> {
    Err(RequestError::Params(match cursor {
        None | Some("null" | "\"\"") => return Ok(()),
        Some(cursor) if cursor.starts_with('"') => {
            "`cursor` is not one that this server has given".into()
        }
        Some(_) => "`cursor` must be a string".into(),
    }))
}

/// Why `params` do not suit `method`, if they do not.
pub(crate) fn explain_params(method: &str, params: &str) -> Option<RequestError> {
    fn error_as<T: DeserializeOwned>(params: &str) -> Option<Cow<'static, str>> {
        from_str::<T>(params).err().map(|error| error.to_string().into())
    }
    let [meta, name, arguments, cursor] =
        json::pick(params, ["_meta", "name", "arguments", "cursor"]);
    let is_not = |value: Option<&str>, start| value.is_some_and(|value| !value.starts_with(start));
    let reason = match method {
        _ if !params.starts_with('{') => Some("`params` must be an object".into()),
        _ if is_not(meta, '{') => Some("`_meta` must be an object".into()),
        CALL_TOOL if is_not(name, '"') => Some("`name` must be a string".into()),
        CALL_TOOL if is_not(arguments, '{') => Some("`arguments` must be an object".into()),
        CALL_TOOL => error_as::<CallToolRequestParams>(params),
        LIST_TOOLS if is_not(cursor, '"') => Some("`cursor` must be a string".into()),
        LIST_TOOLS => error_as::<PaginatedRequestParams>(params),
        "initialize" => error_as::<InitializeRequestParams>(params),
        LISTEN => error_as::<SubscriptionsListenRequestParams>(params),
        _ => None,
    };
    reason.map(RequestError::Params)
}
