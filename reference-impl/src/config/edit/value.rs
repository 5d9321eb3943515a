//! The values that an edit works with: what a text means as JSON, and how a new value is written so
//! that it means the same here and to Hermes, which reads YAML 1.1.

use serde_json::{Value, json};
use touchstone_support::text::portable_json;

use crate::config::document::Node;

/// What the config's reader finds in `text`, with every scalar as a string.
pub(super) fn meaning(text: &str) -> Option<Value> {
    Some(Node::parse(text).ok()?.value.as_json())
}

/// As lines of `key: value`. The serializer quotes what YAML 1.1 would not read as text, such as
/// `no`, `1:30` and `2024-01-01`. Each scalar stays on one line, since yaml-edit indents it afresh.
pub(super) fn to_block(value: &Value) -> Option<String> {
    let options = serde_saphyr::ser_options! {
        compact_list_indent: false,
        prefer_block_scalars: false,
        folded_wrap_chars: usize::MAX,
    };
    serde_saphyr::to_string_with_options(value, options).ok()
}

/// As JSON on one line, which is YAML too. YAML's own flow style would spoil a config that is JSON.
pub(super) fn to_flow(value: &Value) -> String {
    let field = |(key, it): (&String, _)| format!("{}: {}", to_flow(&json!(key)), to_flow(it));
    match value {
        Value::Object(map) => format!("{{{}}}", Vec::from_iter(map.iter().map(field)).join(", ")),
        Value::Array(list) => format!("[{}]", Vec::from_iter(list.iter().map(to_flow)).join(", ")),
        scalar => portable_json(&scalar.to_string()),
    }
}

/// `value` inside one object for each key of `path`.
pub(super) fn nested(path: &[String], value: &Value) -> Value {
    path.iter().rev().fold(value.clone(), |inner, key| json!({key: inner}))
}

/// Sets or removes what `path` leads to. `None` if the path leads through something that is no mapping.
pub(super) fn put(tree: &mut Value, path: &[String], value: Option<&Value>) -> Option<()> {
    let (key, rest) = path.split_first()?;
    if value.is_none() && tree.get(key).is_none() {
        return Some(());
    }
    // The reader takes each of these for an empty mapping.
    if [Value::Null, json!([]), json!("")].contains(tree) {
        *tree = json!({});
    }
    let fields = tree.as_object_mut()?;
    match (rest, value) {
        ([], Some(value)) => drop(fields.insert(key.clone(), value.clone())),
        ([], None) => drop(fields.shift_remove(key)),
        _ => put(fields.entry(key).or_insert(Value::Null), rest, value)?,
    }
    Some(())
}

/// `value` with each string, number and boolean replaced by what `map` makes of it.
pub(super) fn map_scalars(value: &Value, map: &impl Fn(&Value) -> Value) -> Value {
    match value {
        Value::Null => Value::Null,
        Value::Array(items) => items.iter().map(|item| map_scalars(item, map)).collect(),
        Value::Object(all) => all.iter().map(|(key, it)| (key, map_scalars(it, map))).collect(),
        scalar => map(scalar),
    }
}
