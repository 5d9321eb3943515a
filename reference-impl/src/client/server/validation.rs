//! Validates JSON against a schema that a server gave. Nothing is fetched, from the network or
//! from a file.

use boon::{CompileError, Compiler, SchemeUrlLoader};
use rmcp::model::JsonObject;
use serde_json::{Value, json};

use super::piecewise::{Mismatch, Piecewise};
use crate::json;
use crate::registry::policy::schema;

const LOCATION: &str = "https://schema.invalid/output.json";
/// The validator recurses for each reference and branch at each level of the data.
const MAX_RECURSION: usize = 1000;
/// With room to spare in a build without optimisation, whose frames are largest.
const STACK_PER_RECURSION: usize = 64 << 10;
/// This much recursion fits on the stack of any thread.
const SHALLOW_RECURSION: usize = 16;
/// References that are used twice at each step make the work grow exponentially.
const MAX_EXPANDED_NODES: usize = 100_000;

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum SchemaError {
    #[error("its outputSchema cannot be used ({0})")]
    Invalid(String),
    #[error("its outputSchema refers to {0:?}, which is not a JSON pointer into it")]
    Reference(String),
    #[error("its outputSchema is too costly to check")]
    TooCostly,
}

pub(super) struct Validator {
    schema: Piecewise,
    /// The longest chain of schemas that apply to one place in the data.
    chain: usize,
}

impl Validator {
    pub(super) fn new(given: &JsonObject) -> Result<Self, SchemaError> {
        let root = Value::Object(given.clone());
        // The schema is itself validated, against one whose chains have up to four links.
        let recursion = 4 * (json::depth(&root.to_string()) + 1);
        with_stack_for(recursion, || Self::compile(given.clone(), &root))
            .unwrap_or(Err(SchemaError::TooCostly))
    }

    fn compile(mut relaxed: JsonObject, root: &Value) -> Result<Self, SchemaError> {
        let (mut chain, mut budget) = (Ok(1), MAX_EXPANDED_NODES);
        schema::visit(&mut relaxed, true, &mut |node, _| {
            if let Ok(longest) = chain {
                chain = chain_from(node, root, 1, &mut budget).map(|it| it.max(longest));
            }
            relax(node);
        });
        let (chain, relaxed, mut compiler) = (chain?, Value::Object(relaxed), Compiler::new());
        // The default loader reads files.
        compiler.use_loader(Box::new(SchemeUrlLoader::new()));
        let invalid =
            |error: CompileError| SchemaError::Invalid(error.to_string().replace(LOCATION, "it"));
        compiler.add_resource(LOCATION, relaxed.clone()).map_err(invalid)?;
        let schema =
            Piecewise::compile(&mut compiler, LOCATION, &relaxed).map_err(|it| invalid(*it))?;
        Ok(Self { schema, chain })
    }

    /// The first way in which `data` breaks the schema, with its place.
    pub(super) fn mismatch(&self, data: &str) -> Option<String> {
        let outcome =
            with_stack_for((json::depth(data) + 1) * self.chain, || self.schema.validate(data));
        let Mismatch { place, reason } = outcome?.err()?;
        Some(format!("at \"{place}\", {reason}"))
    }
}

/// Runs `work` on a stack that is deep enough, since an overflow would end the process. `None` if
/// that would be too much.
fn with_stack_for<T: Send>(recursion: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
    match recursion {
        ..=SHALLOW_RECURSION => Some(work()),
        _ if recursion > MAX_RECURSION => None,
        _ => std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(recursion * STACK_PER_RECURSION);
            thread.spawn_scoped(scope, work).ok()?.join().ok()
        }),
    }
}

/// Removes the keywords that would fail results which the server means as valid.
fn relax(node: &mut JsonObject) {
    // Only some dialects assert formats, and servers are loose with them.
    node.shift_remove("format");
    // In binary, 19.99 is no multiple of 0.01.
    if node.get("multipleOf").is_some_and(Value::is_f64) {
        node.shift_remove("multipleOf");
    }
    // Servers that are made from OpenAPI descriptions allow null in this way.
    if node.get("nullable") == Some(&Value::Bool(true))
        && let Some(kind) = node.get_mut("type").filter(|kind| kind.is_string() && **kind != "null")
    {
        *kind = json!([kind, "null"]);
    }
}

/// The length of the longest chain of references and branches through `node`, which is link number
/// `length` of it.
fn chain_from(
    node: &JsonObject,
    root: &Value,
    length: usize,
    budget: &mut usize,
) -> Result<usize, SchemaError> {
    *budget = budget.checked_sub(1).filter(|_| length <= 32).ok_or(SchemaError::TooCostly)?;
    let mut next = Vec::new();
    for (keyword, value) in node {
        match (keyword.as_str(), value) {
            ("$ref" | "$dynamicRef" | "$recursiveRef", Value::String(reference)) => {
                let pointer = reference.strip_prefix('#');
                let target = pointer.and_then(|pointer| root.pointer(pointer));
                next.push(target.ok_or_else(|| SchemaError::Reference(reference.clone()))?);
            }
            ("allOf" | "anyOf" | "oneOf", Value::Array(branches)) => next.extend(branches),
            ("dependentSchemas" | "dependencies", Value::Object(all)) => next.extend(all.values()),
            ("not" | "if" | "then" | "else", branch) => next.push(branch),
            _ => {}
        }
    }
    next.into_iter().filter_map(Value::as_object).try_fold(length, |longest, node| {
        Ok(longest.max(chain_from(node, root, length + 1, budget)?))
    })
}

#[cfg(test)]
mod tests {
    use rmcp::model::object;

    use super::*;

    #[test]
    fn sound_results_pass_in_the_ways_that_servers_write_them() {
        let schema = json!({"$schema": "http://json-schema.org/draft-07/schema#", "properties": {
            "price": {"multipleOf": 0.01}, "day": {"format": "date-time"},
            "note": {"type": "string", "nullable": true}, "next": {"$ref": "#"},
        }});
        let validator = Validator::new(&object(schema)).unwrap();
        assert_eq!(validator.mismatch(r#"{"price": 19.99, "day": "today", "note": null}"#), None);
        assert!(validator.mismatch(r#"{"next": {"note": 1}}"#).unwrap().contains("/next/note"));
    }

    #[test]
    fn a_large_result_is_checked_piece_by_piece() {
        let row =
            json!({"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]});
        let rows = json!({"anyOf": [{"type": "null"}, {"type": "array", "items": {"$ref": "#/$defs/row"}, "maxItems": 5000}]});
        let schema = json!({"$defs": {"row": row}, "properties": {"a/b ü": {"items": {"$ref": "#/$defs/row"}}, "c": rows},
            "required": ["c"], "additionalProperties": false});
        let validator = Validator::new(&object(schema)).unwrap();
        let mismatch = |data: Value| validator.mismatch(&data.to_string());
        let rows = |count, last: Value| {
            Value::from_iter(std::iter::repeat_n(json!({"n": 1}), count).chain([last]))
        };
        let sound = rows(4000, json!({"n": 2}));
        assert_eq!(mismatch(json!({"a/b ü": sound, "c": sound})), None);
        let found = mismatch(json!({"a/b ü": rows(4000, json!({"n": "x"})), "c": null})).unwrap();
        assert!(found.contains("/a~1b ü/4000/n"), "{found}");
        for flawed in [
            json!({"a/b ü": sound}),
            json!({"c": rows(4000, json!({}))}),
            json!({"c": rows(5000, json!({"n": 2}))}),
            json!({"c": null, "d": sound}),
        ] {
            assert!(mismatch(flawed).is_some());
        }
    }

    #[test]
    fn deep_data_and_deep_schemas_are_checked_without_a_stack_overflow() {
        let data = |levels| format!("{}1{}", r#"{"a":"#.repeat(levels), "}".repeat(levels));
        let link = json!({"anyOf": [{"allOf": [{"$ref": "#"}]}]});
        let recursive = json!({"type": "object", "properties": {"a": link}});
        assert!(Validator::new(&object(recursive)).unwrap().mismatch(&data(120)).is_some());
        let nested = (0..120)
            .fold(json!({"type": "string"}), |inner, _| json!({"additionalProperties": inner}));
        assert!(Validator::new(&object(nested)).unwrap().mismatch(&data(120)).is_some());
    }

    #[test]
    fn outside_and_exponential_references_are_not_followed() {
        let doubling = (0..30).map(|step| {
            let next = json!({"$ref": format!("#/$defs/{}", (step + 1) % 30)});
            (step.to_string(), json!({"anyOf": [next, next]}))
        });
        for schema in [
            json!({"$ref": "file:///schema.json"}),
            json!({"$schema": "file:///schema.json"}),
            json!({"$ref": "#/$defs/0", "$defs": JsonObject::from_iter(doubling)}),
        ] {
            assert!(Validator::new(&object(schema)).is_err());
        }
    }
}
