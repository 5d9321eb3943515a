//! The parts of a request that revision 2026-07-28 repeats in HTTP headers.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use reqwest::header::HeaderName;
use rmcp::model::JsonObject;
use serde_json::Value;

use crate::json;

const ANNOTATION: &str = "x-mcp-header";
/// Keywords that hold data, in which an annotation means nothing.
const DATA: [&str; 4] = ["default", "const", "enum", "examples"];

/// A parameter that a tool wants repeated in a header.
pub(crate) struct Mirror<'a> {
    header: HeaderName,
    path: Vec<&'a str>,
}

impl Mirror<'_> {
    /// `None` if `arguments`, which is JSON text, has no such argument.
    pub(crate) fn header_for(&self, arguments: &str) -> Option<(HeaderName, String)> {
        let value = self.path.iter().try_fold(arguments, |value, name| json::field(value, name))?;
        let text = match json::string(value) {
            Some(text) => encode(&text),
            None if value == "null" || value.starts_with(['{', '[']) => return None,
            None => value.to_owned(),
        };
        Some((self.header.clone(), text))
    }
}

/// The mirrored parameters of an input schema, or what is wrong with its annotations.
pub(crate) fn mirrors(schema: &JsonObject) -> Result<Vec<Mirror<'_>>, String> {
    let mut found = Vec::new();
    collect(schema, Some(Vec::new()), &mut found)?;
    Ok(found)
}

/// `path` is `None` once the way here has led through anything but `properties`.
fn collect<'a>(
    schema: &'a JsonObject,
    path: Option<Vec<&'a str>>,
    found: &mut Vec<Mirror<'a>>,
) -> Result<(), String> {
    for (keyword, value) in schema.iter().filter(|(keyword, _)| !DATA.contains(&keyword.as_str())) {
        match (keyword.as_str(), value) {
            (ANNOTATION, name) => {
                let invalid = |why: &str| format!("its {ANNOTATION} {name} {why}");
                let header = name
                    .as_str()
                    .filter(|name| !name.is_empty())
                    .and_then(|name| HeaderName::try_from(format!("mcp-param-{name}")).ok());
                let header = header.ok_or_else(|| invalid("is no header name"))?;
                let path = path.clone().filter(|path| !path.is_empty() && is_primitive(schema));
                let path = path.ok_or_else(|| {
                    invalid("is not on a plain string, integer or boolean parameter")
                })?;
                if found.iter().any(|other| other.header == header) {
                    return Err(invalid("is used twice"));
                }
                found.push(Mirror { header, path });
            }
            ("properties", Value::Object(properties)) => {
                for (name, property) in
                    properties.iter().filter_map(|(name, value)| Some((name, value.as_object()?)))
                {
                    collect(
                        property,
                        path.as_ref().map(|path| [path.as_slice(), &[name]].concat()),
                        found,
                    )?;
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
pub(crate) fn encode(text: &str) -> String {
    let is_safe = text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
        && text.trim() == text
        && !(text.starts_with("=?base64?") && text.ends_with("?="));
    if is_safe { text.to_owned() } else { format!("=?base64?{}?=", STANDARD.encode(text)) }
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
    fn a_nested_parameter_is_mirrored_unless_it_is_null() {
        let schema = object(json!({"properties": {
            "a": {"properties": {"b": {"type": "integer", ANNOTATION: "B"}}},
            ANNOTATION: {"type": "string"},
        }}));
        let [mirror] = &mirrors(&schema).unwrap()[..] else { panic!("expected one") };
        let (name, value) = mirror.header_for(r#"{"a": {"b": 7}}"#).unwrap();
        assert_eq!((name.as_str(), value.as_str()), ("mcp-param-b", "7"));
        assert!(mirror.header_for(r#"{"a": {"b": null}}"#).is_none());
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
            assert!(mirrors(&object(json!({"properties": properties}))).is_err(), "{properties}");
        }
    }
}
