//! A message that has been read, and the error of a request.

use std::fmt::Display;

use rmcp::ErrorData;
use rmcp::model::ErrorCode;
use serde::de::IgnoredAny;

use super::names::CALL_TOOL;
use crate::json::{self, RawJson};

const START: &str = r#"{"jsonrpc":"2.0","id":"#;

#[derive(Debug)]
pub(crate) enum Message {
    /// Absent params are `{}`, here and in a notification.
    Request {
        id: RawJson,
        method: String,
        params: RawJson,
    },
    Notification {
        method: String,
        params: RawJson,
    },
    /// Only an error may lack its id.
    Response {
        id: Option<RawJson>,
        reply: Reply,
    },
}

pub(crate) type Reply = Result<RawJson, RpcError>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("error {}: {message:?}", code.0)]
pub(crate) struct RpcError {
    pub(crate) code: ErrorCode,
    pub(crate) message: String,
    pub(crate) data: Option<RawJson>,
    /// Unknown members, each with a comma before it.
    pub(crate) others: Box<str>,
}

impl Message {
    /// Reads a call or a result whose envelope is written in the usual way, and so needs no parser.
    /// Any other text is given back, as is one that is not valid JSON or fails `is_sound`.
    pub(crate) fn read_usual(text: String, is_sound: fn(&str) -> bool) -> Result<Self, String> {
        let find = || {
            let rest = text.strip_prefix(START)?;
            let (id, rest) = rest.split_at(rest.bytes().position(|byte| !byte.is_ascii_digit())?);
            let call = rest.strip_prefix(r#","method":"tools/call","params":"#);
            let payload = call.or_else(|| rest.strip_prefix(r#","result":"#))?.strip_suffix('}')?;
            let is_valid = matches!(id.as_bytes(), [b'0'] | [b'1'..=b'9', ..] if id.len() < 19)
                && payload.starts_with('{')
                && payload.ends_with('}')
                && serde_json::from_str::<IgnoredAny>(payload).is_ok();
            (is_valid && is_sound(&text))
                .then(|| (id.len(), call.is_some(), json::span(&text, payload).start))
        };
        let Some((digits, is_call, start)) = find() else { return Err(text) };
        let whole = RawJson::new(text);
        let text = whole.as_str();
        let (id, payload) =
            (whole.part(&text[START.len()..][..digits]), whole.part(&text[start..text.len() - 1]));
        Ok(match is_call {
            true => Self::Request { id, method: CALL_TOOL.to_owned(), params: payload },
            false => Self::Response { id: Some(id), reply: Ok(payload) },
        })
    }

    /// Takes a valid JSON value apart, or says why it is no message.
    pub(crate) fn read(whole: &RawJson) -> Result<Self, &'static str> {
        let [version, id, method, params, result, error] =
            json::pick(whole.as_str(), ["jsonrpc", "id", "method", "params", "result", "error"]);
        if version.and_then(json::string).is_none_or(|version| version != "2.0") {
            return Err("`jsonrpc` must be \"2.0\"");
        }
        let is_id = |id: &str| matches!(id.as_bytes(), [b'"' | b'-' | b'0'..=b'9', ..]);
        let bad_id = "`id` must be a string, or an integer of up to 64 bits";
        let Some(method) = method else {
            let reply = match (result, error.filter(|error| *error != "null")) {
                (Some(_), None) if !id.is_some_and(is_id) => return Err(bad_id),
                (Some(result), None) => Ok(whole.part(result)),
                (None | Some("null"), Some(error)) => Err(RpcError::read(&whole.part(error))?),
                (None, None) => {
                    return Err(
                        "`method` must be a string, unless it has a `result` or an `error`",
                    );
                }
                _ => return Err("it must have either `result` or `error`"),
            };
            return Ok(Self::Response {
                id: id.filter(|id| is_id(id)).map(|id| whole.part(id)),
                reply,
            });
        };
        let method = json::string(method).ok_or("`method` must be a string")?.into_owned();
        let params = params.filter(|params| *params != "null");
        let params = params.map_or_else(RawJson::empty, |params| whole.part(params));
        match id {
            None => Ok(Self::Notification { method, params }),
            Some(id) if id.starts_with('"') || id.parse::<i64>().is_ok() => {
                Ok(Self::Request { id: whole.part(id), method, params })
            }
            Some(_) => Err(bad_id),
        }
    }

    /// The number of the request that this answers. Some peers give it back as `"7"` or `7.0`.
    pub(crate) fn answered(&self) -> Option<u64> {
        let Self::Response { id: Some(id), .. } = self else { return None };
        Self::number(id.as_str())
    }

    /// The number in an id or a progress token of ours.
    pub(crate) fn number(token: &str) -> Option<u64> {
        let digits = token.trim_matches('"');
        digits.strip_suffix(".0").unwrap_or(digits).parse().ok()
    }

    /// An error for request `id`.
    pub(crate) fn error(id: u64, error: RpcError) -> Self {
        Self::Response { id: Some(RawJson::new(id.to_string())), reply: Err(error) }
    }
}

impl RpcError {
    pub(crate) fn new(code: ErrorCode, message: impl Display) -> Self {
        Self { code, message: message.to_string(), data: None, others: Box::default() }
    }

    pub(crate) fn invalid_params(message: impl Display) -> Self {
        Self::new(ErrorCode::INVALID_PARAMS, message)
    }

    pub(crate) fn internal(message: impl Display) -> Self {
        Self::new(ErrorCode::INTERNAL_ERROR, message)
    }

    pub(crate) fn method_not_found(method: &str) -> Self {
        let method = touchstone_support::text::clip(method, 100);
        Self::new(ErrorCode::METHOD_NOT_FOUND, format!("Method not found: {method}"))
    }

    pub(crate) fn with_data(self, data: impl Into<RawJson>) -> Self {
        Self { data: Some(data.into()), ..self }
    }

    /// Reads the `error` member of a response.
    pub(crate) fn read(error: &RawJson) -> Result<Self, &'static str> {
        let (mut code, mut message, mut data, mut others) = (None, None, None, String::new());
        for (key, value) in json::members(error.as_str()) {
            match &*json::string(key).unwrap_or_default() {
                "code" => code = value.parse().ok().map(ErrorCode),
                "message" => message = json::string(value),
                "data" => data = (value != "null").then(|| error.part(value)),
                _ => others.extend([",", key, ":", value]),
            }
        }
        let (code, message) = code.zip(message).ok_or("its error lacks `code` or `message`")?;
        Ok(Self { code, message: message.into_owned(), data, others: others.into() })
    }

    /// The value at `path` in its data.
    pub(crate) fn detail(&self, path: &[&str]) -> Option<&str> {
        json::at(self.data.as_ref()?.as_str(), path)
    }
}

impl From<ErrorData> for RpcError {
    fn from(error: ErrorData) -> Self {
        Self { data: error.data.map(RawJson::from), ..Self::new(error.code, error.message) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_envelope_reads_as_any_other_and_nothing_else_is_taken_for_it() {
        let read = |rest: &str| Message::read_usual(format!("{START}{rest}"), |_| true);
        for rest in ["0,\"result\":{\n\"a\": 1}}", r#"17,"method":"tools/call","params":{}}"#] {
            let parsed = Message::read(&RawJson::new(format!("{START}{rest}")));
            assert_eq!(format!("{:?}", read(rest).unwrap()), format!("{:?}", parsed.unwrap()));
        }
        for rest in [
            r#"1,"result":{},"error":{}}"#,
            r#"01,"result":{}}"#,
            r#","result":{}}"#,
            r#"1,"result":{"a"}}"#,
            r#"99999999999999999999,"method":"tools/call","params":{}}"#,
        ] {
            assert!(read(rest).is_err(), "{rest}");
        }
    }
}
