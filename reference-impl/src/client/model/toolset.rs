//! Offers tools in a form that the provider accepts, since one that it refuses fails the whole request.
//!
//! Schemas are converted for Gemini. If a provider refuses more than [`MAX_TOOLS`], the rest are
//! held back behind a `load_tools` tool, through which the model asks for them by name.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::ModelError;
use crate::config::ModelConfig;
use crate::registry::policy::parameters;
use crate::registry::policy::parameters::gemini;

/// The limit of OpenAI and several others. It is applied only once a provider has refused more.
const MAX_TOOLS: usize = 128;

/// What has been learnt about the provider, and which tools the model has asked for.
#[derive(Default)]
pub(crate) struct Toolset {
    is_gemini: bool,
    is_capped: bool,
    /// How many were last offered.
    offered: usize,
    /// The name of the tool through which the model asks for others, while there is one.
    loader: Option<String>,
    /// Every tool's name, while some are held back.
    names: IndexSet<String>,
    /// Those that the model has asked for or called, the latest last.
    wanted: IndexSet<String>,
}

impl Toolset {
    pub(crate) fn new(endpoint: &ModelConfig, model_name: &str) -> Self {
        let is_google =
            endpoint.base_url.domain().is_some_and(|it| it.ends_with(".googleapis.com"));
        let is_gemini = is_google || model_name.to_lowercase().contains("gemini");
        Self { is_gemini, ..Self::default() }
    }

    /// From definitions in OpenAI's format to the `tools` of a request.
    pub(crate) fn offer(&mut self, mut tools: Vec<Value>) -> Vec<Value> {
        self.loader = None;
        if self.is_capped && tools.len() > MAX_TOOLS {
            self.hold_back(&mut tools);
        }
        for function in tools.iter_mut().filter_map(|it| it.get_mut("function")?.as_object_mut()) {
            let Some(Value::Object(schema)) = function.get_mut("parameters") else { continue };
            parameters::fit(schema);
            if self.is_gemini {
                *schema = gemini::convert(schema);
                // It refuses an object with no properties here.
                if !schema.contains_key("properties") {
                    function.shift_remove("parameters");
                }
            }
        }
        self.offered = tools.len();
        tools
    }

    /// Whether the next offer will differ in a way that may avoid `failure`.
    pub(crate) fn adapt(&mut self, failure: &ModelError) -> bool {
        if !failure.is_invalid || self.offered == 0 {
            return false;
        }
        // A proxy may serve Gemini under any name. Only its errors mention `function_declarations`.
        let words = failure.reason.to_lowercase().replace('_', "");
        if !self.is_gemini && words.contains("functiondeclaration") {
            self.is_gemini = true;
            return true;
        }
        let is_over = self.offered > MAX_TOOLS;
        if is_over {
            tracing::warn!(
                "the provider refuses a request with {} tools, so the model is offered {} at a time and asks for the others by name",
                self.offered,
                MAX_TOOLS - 1
            );
            self.is_capped = true;
        }
        is_over
    }

    /// For each call in `completion`, its reply if it asks for tools. Those are in the next offer.
    pub(crate) fn load(&mut self, completion: &Value) -> Vec<Option<Value>> {
        let calls = completion["choices"][0]["message"]["tool_calls"].as_array();
        calls.into_iter().flatten().map(|call| self.read_call(&call["function"])).collect()
    }

    fn read_call(&mut self, function: &Value) -> Option<Value> {
        let name = function["name"].as_str()?;
        if name != self.loader.as_ref()? {
            self.want(name);
            return None;
        }
        let arguments = match &function["arguments"] {
            Value::String(text) => serde_json::from_str(text).unwrap_or_default(),
            other => other.clone(),
        };
        let names = arguments["names"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let loaded: Vec<_> = names.take(MAX_TOOLS - 1).filter(|name| self.want(name)).collect();
        Some(if loaded.is_empty() {
            json!({"error": "`names` must be a list of the names that this tool offers."})
        } else {
            json!({"result": format!("You can now call {}.", loaded.join(", "))})
        })
    }

    /// Returns whether there is such a tool.
    fn want(&mut self, name: &str) -> bool {
        self.wanted.shift_remove(name);
        self.names.contains(name) && self.wanted.insert(name.to_owned())
    }

    /// Keeps those that were wanted last, then the first ones, and adds a tool that names the rest.
    fn hold_back(&mut self, tools: &mut Vec<Value>) {
        let name = |tool: &Value| tool["function"]["name"].as_str().unwrap_or_default().to_owned();
        self.names = tools.iter().map(name).collect();
        tools.sort_by_cached_key(|tool| std::cmp::Reverse(self.wanted.get_index_of(&name(tool))));
        let held: Vec<_> = tools.split_off(MAX_TOOLS - 1).iter().map(name).collect();

        let mut loader = "load_tools".to_owned();
        while self.names.contains(&loader) {
            loader.push('_');
        }
        let names = json!({"type": "array", "items": {"type": "string", "enum": held}});
        tools.push(json!({"type": "function", "function": {
            "name": loader,
            "description": "More tools exist than can be offered at once. Name the ones that you need, and you can call them next.",
            "parameters": {"type": "object", "properties": {"names": names}, "required": ["names"]},
        }}));
        self.loader = Some(loader);
    }
}
