//! The parts of a request that revision 2026-07-28 repeats in HTTP headers: its version, method and
//! name, and the arguments that a tool marks with `x-mcp-header`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use rmcp::model::JsonObject;
use serde_json::Value;

use super::request::Request;
use crate::json;
use crate::rpc::names::MODERN;

pub(crate) const VERSION: HeaderName = HeaderName::from_static("mcp-protocol-version");
pub(crate) const METHOD: HeaderName = HeaderName::from_static("mcp-method");
pub(crate) const NAME: HeaderName = HeaderName::from_static("mcp-name");
const ANNOTATION: &str = "x-mcp-header";
/// Keywords that hold data, in which an annotation means nothing.
const DATA_KEYWORDS: [&str; 4] = ["default", "const", "enum", "examples"];

/// Why a tool's `x-mcp-header` annotation, which each variant holds, is not valid.
#[derive(Debug, thiserror::Error)]
pub(crate) enum AnnotationError {
    #[error("its {ANNOTATION} {0} is no header name")]
    BadName(Value),
    #[error("its {ANNOTATION} {0} is not on a plain string, integer or boolean parameter")]
    BadPlace(Value),
    #[error("its {ANNOTATION} {0} is used twice")]
    Duplicate(Value),
}

/// Adds the headers in which a modern request repeats parts of its body.
pub(super) fn add(request: &Request, headers: &mut HeaderMap) {
    let standard = [(VERSION, MODERN.to_owned()), (METHOD, request.method.to_owned())];
    let named = request.target.as_deref().map(|target| (NAME, encode(target)));
    for (name, value) in standard.into_iter().chain(named).chain(request.headers.clone()) {
        if let Ok(value) = value.try_into() {
            headers.insert(name, value);
        }
    }
}

/// A parameter that a tool wants repeated in a header.
pub(crate) struct HeaderParameter<'a> {
    pub(crate) header: HeaderName,
    path: Vec<&'a str>,
}

impl HeaderParameter<'_> {
    /// The argument as JSON text. `None` if valid `arguments` have no such string, number or boolean.
    pub(crate) fn value_in<'a>(&self, arguments: &'a str) -> Option<&'a str> {
        json::at(arguments, &self.path).filter(|it| *it != "null" && !it.starts_with(['{', '[']))
    }

    pub(super) fn header_for(&self, arguments: &str) -> Option<(HeaderName, String)> {
        let value = self.value_in(arguments)?;
        let text = json::string(value).map_or_else(|| value.to_owned(), |text| encode(&text));
        Some((self.header.clone(), text))
    }
}

/// The parameters of an input schema that are to be repeated in headers.
pub(crate) fn header_parameters(
    schema: &JsonObject,
) -> Result<Vec<HeaderParameter<'_>>, AnnotationError> {
    let mut found = Vec::new();
    collect(schema, Some(Vec::new()), &mut found)?;
    Ok(found)
}

/// `path` is `None` below any keyword other than `properties`, where no annotation is allowed.
fn collect<'a>(
    schema: &'a JsonObject,
    path: Option<Vec<&'a str>>,
    found: &mut Vec<HeaderParameter<'a>>,
) -> Result<(), AnnotationError> {
    for (keyword, value) in
        schema.iter().filter(|(keyword, _)| !DATA_KEYWORDS.contains(&keyword.as_str()))
    {
        match (keyword.as_str(), value) {
            (ANNOTATION, name) => {
                let text = name.as_str().filter(|name| !name.is_empty());
                let header = text.and_then(|name| format!("mcp-param-{name}").parse().ok());
                let header: HeaderName =
                    header.ok_or_else(|| AnnotationError::BadName(name.clone()))?;
                let path = path.clone().filter(|path| !path.is_empty() && is_primitive(schema));
                let path = path.ok_or_else(|| AnnotationError::BadPlace(name.clone()))?;
                if found.iter().any(|other| other.header == header) {
                    return Err(AnnotationError::Duplicate(name.clone()));
                }
                found.push(HeaderParameter { header, path });
            }
            ("properties", Value::Object(properties)) => {
                for (name, property) in properties {
                    let Some(property) = property.as_object() else { continue };
                    let path = path.as_ref().map(|path| [path.as_slice(), &[name]].concat());
                    collect(property, path, found)?;
                }
            }
            (_, Value::Object(inner)) => collect(inner, None, found)?,
            (_, Value::Array(items)) => items
                .iter()
                .filter_map(Value::as_object)
                .try_for_each(|inner| collect(inner, None, found))?,
            _ => {}
        }
    }
    Ok(())
}

fn is_primitive(schema: &JsonObject) -> bool {
    let is_plain = |kind: &Value| matches!(kind.as_str(), Some("string" | "integer" | "boolean"));
    match schema.get("type") {
        Some(Value::Array(kinds)) => {
            kinds.iter().any(is_plain) && kinds.iter().all(|kind| is_plain(kind) || kind == "null")
        }
        kind => kind.is_some_and(is_plain),
    }
}

/// A text as a header value, in base64 if it would not survive as it is.
fn encode(text: &str) -> String {
    let is_safe = text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        && text.trim() == text
        && !(text.starts_with("=?base64?") && text.ends_with("?="));
    if is_safe { text.to_owned() } else { format!("=?base64?{}?=", STANDARD.encode(text)) }
}

/// The text that a header value stands for. `None` if it is not valid.
pub(crate) fn decode(value: &HeaderValue) -> Option<String> {
    let text = value.to_str().ok()?;
    match text.strip_prefix("=?base64?").and_then(|rest| rest.strip_suffix("?=")) {
        Some(encoded) => String::from_utf8(STANDARD.decode(encoded).ok()?).ok(),
        None => Some(text.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use rmcp::model::object;
    use serde_json::json;

    use super::*;

    #[test]
    fn values_are_encoded_as_in_the_specification() {
        assert_eq!(
            ["us-west1", " padded ", "line1\nline2", "=?base64?literal?="].map(encode),
            [
                "us-west1",
                "=?base64?IHBhZGRlZCA=?=",
                "=?base64?bGluZTEKbGluZTI=?=",
                "=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?="
            ]
        );
    }

    #[test]
    fn a_nested_parameter_gets_its_header_unless_it_is_null() {
        let schema = object(json!({"properties": {
            "a": {"properties": {"b": {"type": "integer", ANNOTATION: "B"}}},
            ANNOTATION: {"type": "string"},
        }}));
        let [parameter] = &header_parameters(&schema).unwrap()[..] else { panic!("expected one") };
        let (name, value) = parameter.header_for(r#"{"a": {"b": 7}}"#).unwrap();
        assert_eq!((name.as_str(), value.as_str()), ("mcp-param-b", "7"));
        assert!(parameter.header_for(r#"{"a": {"b": null}}"#).is_none());
    }

    #[test]
    fn annotations_that_break_the_rules_are_refused() {
        let named = |name: &str| json!({"type": "string", ANNOTATION: name});
        for properties in [
            json!({"a": named("")}),
            json!({"a": named("two words")}),
            json!({"a": named("Same"), "b": named("same")}),
            json!({"a": {"type": "number", ANNOTATION: "A"}}),
            json!({"a": {"items": named("A")}}),
            json!({"a": {"anyOf": [named("A")]}}),
        ] {
            assert!(
                header_parameters(&object(json!({"properties": properties}))).is_err(),
                "{properties}"
            );
        }
    }
}
