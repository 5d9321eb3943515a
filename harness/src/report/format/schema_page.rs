//! A file format's JSON Schema as a page of Markdown: `touchstone schema KIND --markdown`, and so
//! docs/schemas/*.md.
//!
//! Each type is a section, under its `title`. The descriptions are our own doc comments, which are
//! Markdown already, so they are not escaped.

use serde_json::Value;

use super::markdown_syntax::{left_aligned, table};
use crate::types::text::joined;

const NOTATION: &str = "\
A key is optional unless it is marked as required. Unless a default is given, a boolean is `false` and a list or
mapping is empty. In a table of values, one with an entry under \"Takes\" is written `{value: ...}`, and any
other as a bare word. A row `a.b` is the key `b` inside `a`.";

/// `chapters` names the main definitions, in order. Each is followed by the others that it is the
/// first to use. A root that has keys of its own comes before them.
pub(crate) fn render(schema: &Value, introduction: &str, chapters: &[&str]) -> String {
    let page = Page { definitions: &schema["definitions"] };
    let root = schema.get("properties").map(|_| schema);
    let main = Vec::from_iter(root.into_iter().chain(chapters.iter().map(|it| page.named(it))));
    let mut parts = vec![introduction.to_owned(), NOTATION.to_owned()];
    if main.len() > 1 {
        parts.push(joined(main.iter().map(|it| format!("- {}", link(it))), "\n"));
    }
    let mut placed = main.clone();
    for chapter in main {
        let first_new = placed.len();
        page.add_used_types(chapter, &mut placed);
        parts.extend(page.section("##", chapter));
        parts.extend(placed[first_new..].iter().flat_map(|it| page.section("###", it)));
    }
    parts.join("\n\n")
}

struct Page<'a> {
    definitions: &'a Value,
}

impl<'a> Page<'a> {
    fn named(&self, name: &str) -> &'a Value {
        &self.definitions[name.trim_start_matches("#/definitions/")]
    }

    /// Appends the definitions that `schema` refers to and that are not yet placed, depth first.
    fn add_used_types(&self, schema: &'a Value, placed: &mut Vec<&'a Value>) {
        if let Some(used) = schema["$ref"].as_str().map(|name| self.named(name))
            && !placed.contains(&used)
        {
            placed.push(used);
            self.add_used_types(used, placed);
        }
        let fields = entries(schema).filter(|(key, _)| *key != "definitions").map(|(_, it)| it);
        fields.chain(items(schema)).for_each(|part| self.add_used_types(part, placed));
    }

    fn section(&self, level: &str, schema: &Value) -> Vec<String> {
        let mut parts = vec![format!("{level} {}", text(&schema["title"]))];
        parts.extend(schema["description"].as_str().map(str::to_owned));
        let (first, mut rows) = match schema.get("properties") {
            Some(_) => ("Key", self.key_rows("", schema)),
            None => ("Value", self.choice_rows(schema)),
        };
        let mut head = vec![first, "Takes", "Meaning"];
        if rows.iter().all(|row| row[1].is_empty()) {
            head.remove(1);
            rows.iter_mut().for_each(|row| drop(row.remove(1)));
        }
        if !rows.is_empty() {
            parts.push(table(head.into_iter().map(left_aligned).collect(), rows.into_iter()));
        }
        parts
    }

    fn key_rows(&self, prefix: &str, mapping: &Value) -> Vec<Vec<String>> {
        let key_row = |(key, value): (&String, &Value)| {
            let is_required = items(&mapping["required"]).any(|it| it == key);
            let takes = self.takes(value) + if is_required { " (required)" } else { "" };
            row(&format!("{prefix}{key}"), takes, value)
        };
        entries(&mapping["properties"]).map(key_row).collect()
    }

    /// A choice is a bare word, or a mapping with one key. Words with no description come as an `enum`.
    fn choice_rows(&self, choice: &Value) -> Vec<Vec<String>> {
        let mut rows = Vec::from_iter(items(&choice["oneOf"]).flat_map(|it| self.choice_rows(it)));
        rows.extend(items(&choice["enum"]).map(|it| row(text(it), String::new(), &Value::Null)));
        rows.extend(choice["const"].as_str().map(|word| row(word, String::new(), choice)));
        for (key, value) in entries(&choice["properties"]) {
            rows.push(row(key, self.takes(value), choice));
            rows.extend(self.key_rows(&format!("{key}."), value));
        }
        rows
    }

    /// What a key takes, in words. An optional key also takes `null`, which goes unsaid.
    fn takes(&self, schema: &Value) -> String {
        if let Some(name) = schema["$ref"].as_str() {
            return link(self.named(name));
        }
        let forms = items(&schema["anyOf"]).chain(items(&schema["allOf"]));
        match Vec::from_iter(forms.filter(|it| it["type"] != "null"))[..] {
            [only] => return self.takes(only),
            [one, _list] => return format!("{}, or a list of them", self.takes(one)),
            _ => {}
        }
        if let Some(words) = schema["enum"].as_array() {
            return joined(
                words.iter().filter_map(Value::as_str).map(|it| format!("`{it}`")),
                " or ",
            );
        }
        // Of several types, the first is the one that is meant.
        let kind = items(&schema["type"]).next().unwrap_or(&schema["type"]);
        match (text(kind), &schema["additionalProperties"]) {
            ("array", _) => format!("list of {}", self.nested(&schema["items"])),
            ("object", values @ Value::Object(_)) => {
                format!("mapping of names to {}", self.nested(values))
            }
            ("object", _) => "mapping".to_owned(),
            ("", _) => "any JSON".to_owned(),
            (scalar, _) => scalar.to_owned(),
        }
    }

    fn nested(&self, schema: &Value) -> String {
        let takes = self.takes(schema);
        if takes.contains(',') { format!("({takes})") } else { takes }
    }
}

fn row(name: &str, takes: String, described: &Value) -> Vec<String> {
    let meaning = text(&described["description"]).replace('\n', " ").replace('|', r"\|");
    vec![format!("`{name}`"), takes, meaning]
}

fn link(section: &Value) -> String {
    let title = text(&section["title"]);
    format!("[{title}](#{})", title.to_lowercase().replace(' ', "-"))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn entries(mapping: &Value) -> impl Iterator<Item = (&String, &Value)> {
    mapping.as_object().into_iter().flatten()
}
