//! An authorization server's answer, read as servers really write it and not only as the RFCs do.

use serde_json::{Map, Value};

use crate::json::repair;

pub(super) struct Fields(Value);

impl Fields {
    /// JSON or a form, whatever `Content-Type` says. Anything else has no fields of use.
    pub(super) fn parse(body: &[u8]) -> Self {
        let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii();
        if body.starts_with(b"{") || body.starts_with(b"<") {
            // A user's name in Latin-1, or cut in an emoji, must not cost the token beside it.
            let text = repair(&String::from_utf8_lossy(body));
            return Self(serde_json::from_str(&text).unwrap_or_default());
        }
        let pairs = url::form_urlencoded::parse(body).into_owned();
        Self(pairs.map(|(name, value)| (name, value.into())).collect::<Map<_, _>>().into())
    }

    pub(super) fn into_json(self) -> Value {
        self.0
    }

    /// Null and an empty string count as absent.
    pub(super) fn text(&self, name: &str) -> Option<String> {
        text(&self.0[name])
    }

    /// A number that is not negative, be it written as one or as a string.
    pub(super) fn seconds(&self, name: &str) -> Option<f64> {
        self.text(name)?.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0)
    }

    /// A list, or one item in its place.
    pub(super) fn texts(&self, name: &str) -> Vec<String> {
        match &self.0[name] {
            Value::Array(items) => items.iter().filter_map(text).collect(),
            item => Vec::from_iter(text(item)),
        }
    }

    /// The code and the description of an error. Some servers put both in an object.
    pub(super) fn error(&self) -> (Option<String>, Option<String>) {
        let error = &self.0["error"];
        let code = [error, &error["code"], &error["type"]].into_iter().find_map(text);
        let places = [&self.0["error_description"], &error["message"], &self.0["message"]];
        (code, places.into_iter().find_map(text))
    }
}

fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
