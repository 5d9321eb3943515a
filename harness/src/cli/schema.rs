//! `touchstone schema`: JSON Schemas of the file formats, for editors.
//!
//! They are derived from the types that read the files, and check the shape alone. The command also
//! checks that names and steps fit together.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value, json};

use crate::report::Baseline;
use crate::{scenario, subject};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum FileKind {
    Scenario,
    Subject,
    Baseline,
}

/// Under a plain `anyOf`, an editor would report an error against both forms, so `role` picks one.
#[derive(JsonSchema)]
#[schemars(description = "", transform = choose_by_role)]
#[serde(untagged)]
#[allow(dead_code, reason = "only its schema is used")]
enum ScenarioFile {
    Server(Box<scenario::dialogue::File>),
    Host(Box<scenario::File>),
}

impl FileKind {
    pub(super) fn schema(self) -> Schema {
        // The draft that editors support best.
        let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(tidy));
        let generator = settings.into_generator();
        let (mut schema, title) = match self {
            Self::Scenario => (generator.into_root_schema_for::<ScenarioFile>(), "scenario"),
            Self::Subject => (generator.into_root_schema_for::<subject::File>(), "subject"),
            Self::Baseline => (generator.into_root_schema_for::<Baseline>(), "baseline"),
        };
        schema.insert("title".to_owned(), format!("A Touchstone {title}").into());
        schema
    }
}

fn choose_by_role(schema: &mut Schema) {
    let forms = schema.remove("anyOf").unwrap_or_default();
    let is_for_servers =
        json!({"required": ["role"], "properties": {"role": {"enum": ["server", "bridge"]}}});
    for (key, value) in [("if", &is_for_servers), ("then", &forms[0]), ("else", &forms[1])] {
        schema.insert(key.to_owned(), value.clone());
    }
}

/// Adapts one generated schema to what validators know and to what the YAML reader accepts.
fn tidy(schema: &mut Schema) {
    let Some(fields) = schema.as_object_mut() else { return };
    // These name Rust's integer types, which validators do not know.
    fields.shift_remove("format");
    if let Some(Value::String(text)) = fields.get_mut("description") {
        *text = text.replace("[`", "`").replace("`]", "`");
    }
    if fields.contains_key("enum") || fields.contains_key("const") {
        return;
    }
    // Where text is expected, a bare number or `true` is read as its text.
    match fields.get_mut("type") {
        Some(kind) if *kind == "string" => *kind = json!(["string", "number", "boolean"]),
        Some(kind) if *kind == json!(["string", "null"]) => {
            *kind = json!(["string", "number", "boolean", "null"]);
        }
        _ => {}
    }
}
