//! Validates JSON text in pieces, since the tree of a whole value takes up to 40 times its size.
//!
//! A small value is validated in full. A large array or object is checked for its type, its
//! required members and its length, and each of its children against the schemas that apply to that
//! child alone. Keywords that weigh children against each other, such as `uniqueItems` or `if`, are
//! not applied to it. So a sound value never fails.

use std::collections::{HashMap, HashSet};

use boon::{CompileError, Compiler, SchemaIndex, Schemas, ValidationError};
use indexmap::IndexSet;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;

use crate::json;

const MAX_TREE_BYTES: usize = 16 << 10;

/// A schema, compiled once for each of its parts that a piece may be checked against.
pub(super) struct Piecewise {
    schemas: Schemas,
    /// The first is the root.
    nodes: Vec<Node>,
}

/// The links are positions in [`Piecewise::nodes`].
struct Node {
    whole: SchemaIndex,
    types: Vec<String>,
    required: Vec<String>,
    item_count: (u64, u64),
    all_of: Vec<usize>,
    any_of: Vec<Vec<usize>>,
    properties: HashMap<String, usize>,
    other_properties: Option<usize>,
    items: Option<usize>,
}

pub(super) struct Mismatch {
    /// A JSON pointer into the data.
    pub(super) place: String,
    pub(super) reason: String,
}

impl Piecewise {
    /// `compiler` has `root` as its resource at `location`.
    pub(super) fn compile(
        compiler: &mut Compiler,
        location: &str,
        root: &Value,
    ) -> Result<Self, Box<CompileError>> {
        let (mut schemas, mut nodes) = (Schemas::new(), Vec::new());
        let mut pointers = IndexSet::from([String::new()]);
        while let Some(pointer) = pointers.get_index(nodes.len()).cloned() {
            let steps = pointer
                .split('/')
                .map(|step| utf8_percent_encode(step, NON_ALPHANUMERIC).to_string());
            let whole = compiler.compile(
                &format!("{location}#{}", Vec::from_iter(steps).join("/")),
                &mut schemas,
            )?;
            let schema = root.pointer(&pointer).unwrap_or(&Value::Null);
            nodes.push(Node::new(whole, schema, &pointer, |to| pointers.insert_full(to).0));
        }
        Ok(Self { schemas, nodes })
    }

    /// The first way in which valid JSON breaks the schema.
    pub(super) fn validate(&self, data: &str) -> Result<(), Mismatch> {
        self.check(0, data)
    }

    fn check(&self, node: usize, data: &str) -> Result<(), Mismatch> {
        let node = &self.nodes[node];
        if data.len() <= MAX_TREE_BYTES || !data.starts_with(['{', '[']) {
            return self.check_whole(node, data);
        }
        node.check_outline(data).map_err(|reason| Mismatch { place: String::new(), reason })?;
        node.all_of.iter().try_for_each(|other| self.check(*other, data))?;
        for branches in &node.any_of {
            let mut outcomes = branches.iter().map(|branch| self.check(*branch, data));
            if let Some(Err(first)) = outcomes.next() {
                outcomes.find(Result::is_ok).unwrap_or(Err(first))?;
            }
        }
        for (key, value) in json::members(data) {
            let key = json::string(key).unwrap_or_default();
            if let Some(child) = node.properties.get(&*key).or(node.other_properties.as_ref()) {
                self.check(*child, value).map_err(|it| it.within(&escape(&key)))?;
            }
        }
        let Some(child) = node.items else { return Ok(()) };
        let mut items = json::items(data).enumerate();
        items.try_for_each(|(index, item)| {
            self.check(child, item).map_err(|it| it.within(&index.to_string()))
        })
    }

    fn check_whole(&self, node: &Node, data: &str) -> Result<(), Mismatch> {
        let Ok(data) = json::to_rounded_value(data) else { return Ok(()) };
        let Err(error) = self.schemas.validate(&data, node.whole) else { return Ok(()) };
        let ValidationError { instance_location, kind, .. } =
            std::iter::successors(Some(&error), |error| error.causes.first())
                .last()
                .unwrap_or(&error);
        Err(Mismatch { place: instance_location.to_string(), reason: kind.to_string() })
    }
}

impl Node {
    /// `link` gives the position of the node for a JSON pointer into the root.
    fn new(
        whole: SchemaIndex,
        schema: &Value,
        pointer: &str,
        mut link: impl FnMut(String) -> usize,
    ) -> Self {
        let reference = schema["$ref"].as_str().and_then(|reference| reference.strip_prefix('#'));
        // Older drafts ignore what stands beside a reference, and an `$id` moves the root of others.
        let has_own_root = !pointer.is_empty() && schema["$id"].is_string();
        let schema = if reference.is_some() || has_own_root { &Value::Null } else { schema };
        let mut all_of = Vec::from_iter(
            reference.filter(|_| !has_own_root).map(|target| link(target.to_owned())),
        );
        let mut child = |path: &str| link(format!("{pointer}/{path}"));
        let mut branches = |key: &str| {
            let count = schema[key].as_array().map_or(0, Vec::len);
            Vec::from_iter((0..count).map(|index| child(&format!("{key}/{index}"))))
        };
        all_of.extend(branches("allOf"));
        let any_of = vec![branches("anyOf"), branches("oneOf")];
        let names = schema["properties"].as_object().into_iter().flat_map(|all| all.keys());
        let properties = names
            .map(|name| (name.clone(), child(&format!("properties/{}", escape(name)))))
            .collect();
        // With the second keyword, the first applies to only some of the children.
        let mut for_all = |key, unless| {
            let is_schema = schema[key].is_object() || schema[key].is_boolean();
            (is_schema && schema[unless].is_null()).then(|| child(key))
        };
        let strings = |key: &str| {
            let all =
                schema[key].as_array().map_or(std::slice::from_ref(&schema[key]), Vec::as_slice);
            Vec::from_iter(all.iter().filter_map(|it| Some(it.as_str()?.to_owned())))
        };
        Self {
            whole,
            types: if *schema == false { vec!["nothing".to_owned()] } else { strings("type") },
            required: strings("required"),
            item_count: (
                schema["minItems"].as_u64().unwrap_or(0),
                schema["maxItems"].as_u64().unwrap_or(u64::MAX),
            ),
            all_of,
            any_of,
            properties,
            other_properties: for_all("additionalProperties", "patternProperties"),
            items: for_all("items", "prefixItems"),
        }
    }

    /// What can be said of an array or an object without its children's values.
    fn check_outline(&self, data: &str) -> Result<(), String> {
        let kind = if data.starts_with('{') { "object" } else { "array" };
        if !self.types.is_empty() && !self.types.iter().any(|allowed| allowed == kind) {
            return Err(format!("want {}, but got {kind}", self.types.join(" or ")));
        }
        if kind == "array" {
            let (count, (least, most)) = (json::items(data).count() as u64, self.item_count);
            return if (least..=most).contains(&count) {
                Ok(())
            } else {
                Err(format!("its length of {count} is out of bounds"))
            };
        }
        let mut missing = HashSet::<&str>::from_iter(self.required.iter().map(String::as_str));
        for (key, _) in json::members(data) {
            missing.remove(&*json::string(key).unwrap_or_default());
        }
        missing.iter().min().map_or(Ok(()), |name| Err(format!("missing property '{name}'")))
    }
}

impl Mismatch {
    fn within(self, step: &str) -> Self {
        Self { place: format!("/{step}{}", self.place), ..self }
    }
}

/// A key as a step of a JSON pointer.
fn escape(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}
