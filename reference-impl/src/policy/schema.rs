//! Mends what model providers reject in a tool's input schema.
//!
//! Only places that hold a schema are visited. Parameter names, and data such as `default` and
//! `enum`, are never touched, whatever they look like.

use serde_json::{Map, Value, json};

/// Keywords whose value maps names to schemas.
const BY_NAME: [&str; 3] = ["properties", "patternProperties", "$defs"];
/// Keywords whose value is a schema, or a list of them, for a part of the instance.
const FOR_PARTS: [&str; 5] =
    ["items", "prefixItems", "additionalProperties", "additionalItems", "contains"];
/// Keywords whose schemas add to their parent's, so that neither is complete alone.
const IN_PLACE: [&str; 7] = ["allOf", "anyOf", "oneOf", "not", "if", "then", "else"];

pub(crate) fn repair(schema: &mut Map<String, Value>) {
    repair_node(schema, true);
    schema.entry("type").or_insert_with(|| json!("object"));
    schema.entry("properties").or_insert_with(|| json!({}));
}

/// `stands_alone` is false for a branch of `anyOf` and the like.
fn repair_node(node: &mut Map<String, Value>, stands_alone: bool) {
    collapse_nullable(node);
    promote_definitions(node);
    for (keyword, value) in node.iter_mut() {
        let (keyword, in_place) = (keyword.as_str(), IN_PLACE.contains(&keyword.as_str()));
        let children: Vec<&mut Value> = match value {
            Value::Object(named) if BY_NAME.contains(&keyword) => named.values_mut().collect(),
            _ if !in_place && !FOR_PARTS.contains(&keyword) => continue,
            Value::Array(list) => list.iter_mut().collect(),
            single => vec![single],
        };
        children
            .into_iter()
            .filter_map(Value::as_object_mut)
            .for_each(|child| repair_node(child, !in_place));
    }
    if node.get("type").is_some_and(|kind| kind == "array") && !node.contains_key("prefixItems") {
        node.entry("items").or_insert_with(|| json!({}));
    }
    if stands_alone {
        complete_object(node);
    }
}

fn collapse_nullable(node: &mut Map<String, Value>) {
    for keyword in ["anyOf", "oneOf"] {
        let is_null = |branch: &Value| branch["type"] == "null";
        if let Some([first, second]) =
            node.get(keyword).and_then(Value::as_array).map(Vec::as_slice)
            && is_null(first) != is_null(second)
            && let Some(branch) = if is_null(first) { second } else { first }.as_object().cloned()
        {
            node.shift_remove(keyword);
            for (key, value) in branch {
                node.entry(key).or_insert(value);
            }
            node.insert("nullable".to_owned(), true.into());
        }
    }
    if let Some([first, second]) = node.get("type").and_then(Value::as_array).map(Vec::as_slice)
        && (first == "null") != (second == "null")
    {
        let kind = if first == "null" { second } else { first }.clone();
        node.extend([("type".to_owned(), kind), ("nullable".to_owned(), true.into())]);
    }
}

fn promote_definitions(node: &mut Map<String, Value>) {
    if let Some(Value::Object(old)) = node.shift_remove("definitions")
        && let Value::Object(new) = node.entry("$defs").or_insert_with(|| json!({}))
    {
        for (name, schema) in old {
            new.entry(name).or_insert(schema);
        }
    }
    if let Some(Value::String(reference)) = node
        .get_mut("$ref")
        .filter(|value| value.as_str().is_some_and(|text| text.starts_with("#/")))
    {
        // After `properties` or `$defs` comes a name, which may be "definitions" too.
        let mut is_name = false;
        let mut rename = |segment| {
            let renamed = if !is_name && segment == "definitions" { "$defs" } else { segment };
            is_name = !is_name && BY_NAME.contains(&renamed);
            renamed
        };
        *reference = reference.split('/').map(&mut rename).collect::<Vec<_>>().join("/");
    }
}

fn complete_object(node: &mut Map<String, Value>) {
    if !node.contains_key("type")
        && (node.contains_key("properties") || node.get("required").is_some_and(Value::is_array))
    {
        node.insert("type".to_owned(), json!("object"));
    }
    if node.get("type").is_none_or(|kind| kind != "object") {
        return;
    }
    if !node.get("properties").is_some_and(Value::is_object) {
        node.insert("properties".to_owned(), json!({}));
    }
    // A required name may be declared in any of these.
    let declares_elsewhere = IN_PLACE
        .iter()
        .chain(&["$ref", "patternProperties"])
        .any(|keyword| node.contains_key(*keyword));
    if let Some(required) = node.get("required").filter(|_| !declares_elsewhere) {
        let is_declared = |name: &&Value| {
            name.as_str().is_some_and(|name| node["properties"].get(name).is_some())
        };
        let declared: Vec<Value> =
            required.as_array().into_iter().flatten().filter(is_declared).cloned().collect();
        if declared.is_empty() {
            node.shift_remove("required");
        } else {
            node.insert("required".to_owned(), declared.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_repaired(mut schema: Value, expected: Value) {
        for _ in ["once", "and again"] {
            repair(schema.as_object_mut().unwrap());
            assert_eq!(schema, expected);
        }
    }

    #[test]
    fn what_is_missing_is_supplied_and_what_dangles_is_pruned() {
        assert_repaired(json!({}), json!({"type": "object", "properties": {}}));
        assert_repaired(
            json!({"properties": {"tags": {"type": "array"}, "who": {"required": ["gone"]}}, "required": ["tags", "gone", 3]}),
            json!({"type": "object", "required": ["tags"], "properties": {
                "tags": {"type": "array", "items": {}}, "who": {"type": "object", "properties": {}},
            }}),
        );
    }

    #[test]
    fn nullable_unions_collapse_and_references_follow_their_definitions() {
        assert_repaired(
            json!({"definitions": {"definitions": {"type": ["null", "string"]}}, "properties": {
                "a": {"description": "A.", "anyOf": [{"$ref": "#/definitions/definitions"}, {"type": "null"}]},
            }}),
            json!({"type": "object", "$defs": {"definitions": {"type": "string", "nullable": true}}, "properties": {
                "a": {"description": "A.", "$ref": "#/$defs/definitions", "nullable": true},
            }}),
        );
    }

    #[test]
    fn names_data_and_branches_are_left_alone() {
        let sound = json!({
            "type": "object",
            "anyOf": [{"required": ["properties"]}, {"required": ["type"]}],
            "properties": {
                "properties": {"type": "string"},
                "required": {"type": "boolean"},
                "definitions": {"default": {"definitions": 1, "required": ["x"]}},
                "type": {"$ref": "#/properties/definitions"},
                "three": {"anyOf": [{"type": "string"}, {"type": "integer"}, {"type": "null"}]},
            },
        });
        assert_repaired(sound.clone(), sound);
    }
}
