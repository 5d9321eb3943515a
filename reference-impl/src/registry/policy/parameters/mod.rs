//! Makes an input schema into the `parameters` of a function that a provider accepts.
//!
//! One refused definition fails the whole request, so unlike [`schema::repair`] this gives up
//! meaning where it must. The server still checks the arguments.

pub(crate) mod gemini;

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::schema::{self, Node, list, set_required};
use crate::json::to_unmarked_text;

const REFUSED_AT_THE_TOP: [&str; 6] = ["allOf", "anyOf", "oneOf", "not", "enum", "const"];
/// A chain of references can be as long as a server likes.
const MAX_BRANCH_DEPTH: usize = 16;
/// A longer note in a description is left out, since every request repeats it.
const MAX_NOTE_BYTES: usize = 1000;

/// Repairs `root`, and makes it an object with `properties` and with no branches at the top.
pub(crate) fn fit(root: &mut Node) {
    schema::repair(root);
    schema::visit(root, true, &mut |node, _| {
        if has_type(node, "array") {
            node.entry("items").or_insert_with(|| json!({}));
        }
    });
    root.insert("type".to_owned(), "object".into());
    if !root.get("properties").is_some_and(Value::is_object) {
        root.insert("properties".to_owned(), json!({}));
    }
    if REFUSED_AT_THE_TOP.iter().any(|keyword| root.contains_key(*keyword)) {
        flatten(root);
    }
}

/// Lifts the parameters out of the top-level `allOf`, `anyOf` and `oneOf`, which providers refuse.
/// Just dropping those would leave the model no parameters.
fn flatten(root: &mut Node) {
    let whole = Value::Object(root.clone());
    let Shape { properties, mut required } = Shape::of(&whole, &whole, &mut HashSet::new(), 0);
    let mut seen = HashSet::new();
    required.retain(|name| properties.contains_key(name) && seen.insert(*name));
    let properties = properties.into_iter().map(|(name, forms)| match forms.as_slice() {
        [only] => (name, (*only).clone()),
        _ => (name, json!({"anyOf": forms})),
    });
    root.insert("properties".to_owned(), properties.collect());
    set_required(root, required);

    let removed: Node =
        REFUSED_AT_THE_TOP.iter().filter_map(|key| root.shift_remove_entry(*key)).collect();
    let note = format!("The arguments must also match this JSON Schema: {}", quote(&removed));
    if note.len() <= MAX_NOTE_BYTES {
        let own = whole["description"].as_str().unwrap_or_default();
        root.insert("description".to_owned(), format!("{own} {note}").trim_start().into());
    }
    keep_reachable(root, removed);
}

/// Puts `removed` among the definitions if anything refers into it.
fn keep_reachable(root: &mut Node, mut removed: Node) {
    let mut name = "Arguments".to_owned();
    while root.get("$defs").is_some_and(|definitions| definitions.get(&name).is_some()) {
        name.push('_');
    }
    let redirect = |schema: &mut Node| {
        let mut found = false;
        schema::visit(schema, true, &mut |node, _| {
            if let Some(Value::String(reference)) = node.get_mut("$ref")
                && let Some(path) = reference.strip_prefix("#/")
                && path.split('/').next().is_some_and(|first| REFUSED_AT_THE_TOP.contains(&first))
            {
                (*reference, found) = (format!("#/$defs/{name}/{path}"), true);
            }
        });
        found
    };
    if redirect(root)
        && let Value::Object(definitions) = root.entry("$defs").or_insert_with(|| json!({}))
    {
        redirect(&mut removed);
        definitions.insert(name, removed.into());
    }
}

/// The parameters that a schema and its branches declare.
#[derive(Default)]
struct Shape<'a> {
    /// Each with the forms that it may take.
    properties: IndexMap<&'a str, Vec<&'a Value>>,
    required: Vec<&'a str>,
}

impl<'a> Shape<'a> {
    /// No reference is followed twice, which ends cycles and at worst leaves a parameter optional.
    fn of(node: &'a Value, root: &'a Value, followed: &mut HashSet<&'a str>, depth: usize) -> Self {
        let own = node["properties"].as_object().into_iter().flatten();
        let mut shape = Self {
            properties: own.map(|(name, form)| (name.as_str(), vec![form])).collect(),
            required: list(node.get("required")).iter().filter_map(Value::as_str).collect(),
        };
        if depth == MAX_BRANCH_DEPTH {
            return shape;
        }
        let reference = node["$ref"].as_str().filter(|reference| followed.insert(reference));
        let target = reference.and_then(|reference| root.pointer(reference.strip_prefix('#')?));
        let mut of_branch = |branch| Self::of(branch, root, followed, depth + 1);
        for part in target.into_iter().chain(list(node.get("allOf"))) {
            shape.and(of_branch(part));
        }
        for keyword in ["anyOf", "oneOf"] {
            let alternatives = list(node.get(keyword)).iter().map(&mut of_branch);
            shape.and(alternatives.reduce(Self::or).unwrap_or_default());
        }
        shape
    }

    fn and(&mut self, other: Self) {
        for (name, forms) in other.properties {
            self.properties.entry(name).or_insert(forms);
        }
        self.required.extend(other.required);
    }

    fn or(mut self, other: Self) -> Self {
        for (name, forms) in other.properties {
            let known = self.properties.entry(name).or_default();
            for form in forms {
                if !known.contains(&form) {
                    known.push(form);
                }
            }
        }
        self.required.retain(|name| other.required.contains(name));
        self
    }
}

/// For a description, with the digits of any long number that is marked in it.
fn quote(keywords: &Node) -> String {
    to_unmarked_text(&json!(keywords))
}

/// Whether the `type` of `node` is `kind`, or a list that has it.
fn has_type(node: &Node, kind: &str) -> bool {
    node.get("type").is_some_and(|it| it == kind || list(Some(it)).iter().any(|it| it == kind))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(mut schema: Value) -> Value {
        fit(schema.as_object_mut().unwrap());
        schema
    }

    #[test]
    fn the_top_is_an_object_and_every_array_has_items() {
        assert_eq!(
            fitted(json!({"type": "string", "properties": 3})),
            json!({"type": "object", "properties": {}})
        );
        let schema = fitted(json!({"properties": {
            "pair": {"type": "array", "prefixItems": [{"type": "array"}]},
            "some": {"type": ["string", "array"]},
        }}));
        for place in ["pair", "pair/prefixItems/0", "some"] {
            assert_eq!(schema.pointer(&format!("/properties/{place}/items")), Some(&json!({})));
        }
    }

    #[test]
    fn branches_at_the_top_give_up_their_parameters() {
        let schema = fitted(json!({
            "$defs": {"Base": {"properties": {"id": {"type": "string"}}, "required": ["id"]}},
            "allOf": [{"$ref": "#/$defs/Base"}],
            "oneOf": [
                {"properties": {"kind": {"const": "a"}, "size": {}}, "required": ["kind", "size"]},
                {"properties": {"kind": {"const": "b"}}, "required": ["kind"]},
            ],
            "not": {"required": ["x"]},
        }));
        assert_eq!(
            schema["properties"],
            json!({"id": {"type": "string"}, "kind": {"anyOf": [{"const": "a"}, {"const": "b"}]}, "size": {}})
        );
        assert_eq!(schema["required"], json!(["id", "kind"]));
        assert!(REFUSED_AT_THE_TOP.iter().all(|keyword| schema.get(keyword).is_none()));
        assert!(schema["description"].as_str().unwrap().contains(r#""not":{"required":["x"]}"#));
    }

    #[test]
    fn references_survive_and_cycles_end() {
        let schema = fitted(json!({"anyOf": [
            {"properties": {"a": {"type": "integer"}}},
            {"properties": {"b": {"$ref": "#/anyOf/0/properties/a"}}},
            {"$ref": "#"},
        ]}));
        let reference = schema["properties"]["b"]["$ref"].as_str().unwrap();
        assert_eq!(schema.pointer(&reference[1..]), Some(&json!({"type": "integer"})));
    }
}
