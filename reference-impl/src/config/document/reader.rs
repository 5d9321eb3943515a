//! Reads typed values out of the tree, in any spelling that can mean only one thing.
//!
//! A [`Reader`] collects the warnings of one pass over the document. A [`Field`] is one place in
//! it, and a [`Section`] is a field that has been checked to be a mapping.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::Display;
use std::time::Duration;

use indexmap::IndexMap;
use touchstone_support::suggest;
use url::Url;

use super::LineError;
use super::node::{Node, Value};
use crate::config::{Variables, secrets};

/// Longer than anyone means, and short enough that adding it to an instant cannot overflow.
const MAX_DURATION: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);

/// A value that the file may leave out.
pub(crate) type Read<T> = Result<Option<T>, LineError>;

pub(crate) struct Reader<'a> {
    variables: &'a Variables,
    warnings: RefCell<Vec<LineError>>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(variables: &'a Variables) -> Self {
        Self { variables, warnings: RefCell::default() }
    }

    pub(crate) fn field(&'a self, node: &'a Node) -> Field<'a> {
        let (variables, path) = (self.variables, String::new());
        Field { reader: self, variables, path, line: node.line, node: Some(node), is_pasted: false }
    }

    pub(crate) fn warn(&self, error: LineError) {
        self.warnings.borrow_mut().push(error);
    }

    /// Turns an error into a warning, for a setting whose default is safe.
    pub(crate) fn or_warn<T>(&self, read: Read<T>) -> Option<T> {
        read.map_err(|error| self.warn(error.followed_by("the default is used"))).ok().flatten()
    }

    /// For reading a part once more, without repeating its warnings.
    pub(crate) fn quietly<T>(&self, read: impl FnOnce() -> T) -> T {
        let (earlier, value) = (self.warnings.take(), read());
        self.warnings.replace(earlier);
        value
    }

    /// Takes the warnings that have been given since the last call.
    pub(crate) fn warnings(&self) -> Vec<LineError> {
        self.warnings.take()
    }
}

/// A place in the file, which may hold nothing.
#[derive(Clone)]
pub(crate) struct Field<'a> {
    reader: &'a Reader<'a>,
    variables: &'a Variables,
    path: String,
    line: u64,
    node: Option<&'a Node>,
    /// Whether it is in another host's JSON, where `$NAME` is a variable too.
    is_pasted: bool,
}

impl<'a> Field<'a> {
    /// An error that names this place, as in `mcp_servers.a.timeout: WHAT`.
    pub(crate) fn error(&self, what: impl Display) -> LineError {
        let place = if self.path.is_empty() { "the top level" } else { &self.path };
        let confusable = self.node.and_then(|node| node.confusable_in_key.or(node.confusable));
        LineError::new(self.line, format!("{place}: {what}"), confusable)
    }

    pub(crate) fn warn(&self, what: impl Display) {
        self.reader.warn(self.error(what));
    }

    /// Whether the key is there, even with nothing after it. `null` counts as not there.
    pub(crate) fn is_written(&self) -> bool {
        !matches!(self.value(), None | Some(Value::Null))
    }

    pub(crate) fn line(&self) -> u64 {
        self.line
    }

    /// What is written here, with no variable filled in.
    pub(crate) fn written(&self) -> serde_json::Value {
        self.value().map(Value::as_json).unwrap_or_default()
    }

    /// A key of this mapping, without the warnings that [`Field::section`] gives.
    pub(crate) fn peek(&self, key: &str) -> Self {
        let node = self.members().iter().rfind(|(name, _)| name == key);
        self.child(key, node.map(|(_, node)| node))
    }

    /// Each key of this mapping, as often as it is written.
    pub(crate) fn children(&self) -> impl Iterator<Item = (&'a str, Self)> {
        self.members().iter().map(|(key, node)| (key.as_str(), self.child(key, Some(node))))
    }

    pub(crate) fn has_confusable_key(&self) -> bool {
        self.node.is_some_and(|node| node.confusable_in_key.is_some())
    }

    /// Warns of each value in this part that is not what it looks like.
    pub(crate) fn warn_of_confusables(&self) {
        match self.node {
            Some(Node { value: Value::List(items), .. }) => {
                items.iter().for_each(|item| self.item(item).warn_of_confusables());
            }
            Some(Node { confusable: Some(_), .. }) => {
                self.warn("this may not be what it looks like")
            }
            _ => self.children().for_each(|(_, child)| child.warn_of_confusables()),
        }
    }

    pub(crate) fn is_in_brackets(&self) -> bool {
        self.node.is_some_and(|node| node.flow_start.is_some())
    }

    pub(crate) fn is_pasted(&self) -> bool {
        self.is_pasted
    }

    /// The same place, read as another host reads it.
    pub(crate) fn pasted(self) -> Self {
        Self { is_pasted: true, ..self }
    }

    /// The same place, read as Hermes reads it.
    pub(crate) fn native(self) -> Self {
        Self { is_pasted: false, ..self }
    }

    pub(crate) fn variables(&self) -> &'a Variables {
        self.variables
    }

    pub(crate) fn with_variables(self, variables: &'a Variables) -> Self {
        Self { variables, ..self }
    }

    /// Fills the variables into a text that is written here.
    pub(crate) fn expand(&self, text: &str) -> Result<String, LineError> {
        // A bare `$NAME` may be a password, so it is not repeated.
        let bare = "the variable after `$` is not set in the environment or in .env; \
                    if the `$` is part of the value, put that in .env and write ${NAME}";
        let error =
            |_| self.variables.expand(text).map_or_else(|it| self.error(it), |_| self.error(bare));
        self.variables.expand(&self.braced(text)).map_err(error)
    }

    /// A single value, with no variable filled in.
    pub(crate) fn written_text(&self) -> Option<&'a str> {
        match self.value()? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The name and value of each variable that this part of the file refers to.
    pub(crate) fn variables_used(&self) -> Vec<(String, String)> {
        let (mut used, mut values) = (Vec::new(), Vec::from_iter(self.value()));
        while let Some(value) = values.pop() {
            match value {
                Value::Text(text) => used.extend(self.variables.used_in(&self.braced(text))),
                Value::List(items) => values.extend(items.iter().map(|item| &item.value)),
                Value::Map(entries) => values.extend(entries.iter().map(|(_, node)| &node.value)),
                Value::Null | Value::Blank => {}
            }
        }
        used
    }

    /// A single value, with its variables filled in.
    pub(crate) fn text(&self) -> Read<String> {
        match self.value() {
            None | Some(Value::Null | Value::Blank) => Ok(None),
            Some(Value::Text(text)) => self.expand(text).map(Some),
            Some(_) => Err(self.error("expected a single value, not a list or a mapping")),
        }
    }

    /// As [`Field::text`], but a blank text counts as not set, which is how Hermes writes that.
    pub(crate) fn filled_text(&self) -> Read<String> {
        Ok(self.text()?.filter(|text| !text.trim().is_empty()))
    }

    /// As [`Field::texts`], without the blank items.
    pub(crate) fn filled_texts(&self) -> Result<Vec<String>, LineError> {
        Ok(self.texts()?.into_iter().flatten().filter(|text| !text.trim().is_empty()).collect())
    }

    /// The same place, with nothing in it.
    pub(crate) fn emptied(&self) -> Self {
        Self { node: None, ..self.clone() }
    }

    /// A list of texts. A single text stands for a list of one.
    pub(crate) fn texts(&self) -> Read<Vec<String>> {
        match self.value() {
            Some(Value::List(items)) => {
                let no_value = "an item has no value; quote it if `~` or `null` is meant";
                let text = |item: Self| item.text()?.ok_or_else(|| item.error(no_value));
                items.iter().map(|it| text(self.item(it))).collect::<Result<_, _>>().map(Some)
            }
            Some(Value::Map(_)) => {
                Err(self.error("expected a list such as [one, two], not a mapping"))
            }
            _ => Ok(self.text()?.map(|text| vec![text])),
        }
    }

    /// The value of the choice whose word is written here, in any case.
    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Read<T> {
        let Some(text) = self.filled_text()? else { return Ok(None) };
        let chosen = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
        let hint = || suggest::hint(&text, choices.iter().map(|(word, _)| *word));
        Ok(Some(chosen.ok_or_else(|| self.error(format!("unknown value; {}", hint())))?.1))
    }

    /// An `http` or `https` URL. The text is left out of an error, since a URL may hold a key.
    pub(crate) fn url(&self) -> Read<Url> {
        let parse = |text: String| match Url::parse(text.trim()) {
            Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
            Ok(_) | Err(url::ParseError::RelativeUrlWithoutBase) => {
                Err(self.error("expected a URL that starts with https:// or http://"))
            }
            Err(error) => Err(self.error(format!("this is not a URL ({error})"))),
        };
        self.filled_text()?.map(parse).transpose()
    }

    pub(crate) fn flag(&self) -> Read<bool> {
        self.parsed("true or false", |text| match text.to_ascii_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(true),
            "false" | "no" | "off" | "0" => Some(false),
            _ => None,
        })
    }

    pub(crate) fn count(&self, least: u32) -> Read<u32> {
        self.parsed(&format!("a whole number from {least} up"), |text| {
            text.parse().ok().filter(|count| *count >= least)
        })
    }

    pub(crate) fn seconds(&self) -> Read<Duration> {
        self.parsed("a number of seconds", parse_seconds)
    }

    pub(crate) fn positive_seconds(&self) -> Read<Duration> {
        self.parsed("a number of seconds above zero", |text| {
            parse_seconds(text).filter(|length| !length.is_zero())
        })
    }

    /// A mapping. A missing or empty value is an empty one.
    pub(crate) fn section(&self) -> Result<Section<'a>, LineError> {
        let mut section = Section { field: self.clone(), nodes: IndexMap::new() };
        match self.value() {
            None | Some(Value::Null | Value::Blank) => {}
            Some(Value::List(items)) if items.is_empty() => {}
            Some(Value::Text(text)) if text.is_empty() => {}
            Some(Value::Map(entries)) => {
                for (key, node) in entries {
                    if let Some(earlier) = section.nodes.insert(key, node) {
                        let warning =
                            format!("this replaces the same key on line {}", earlier.line);
                        section.get(key).warn(warning);
                    }
                }
            }
            Some(_) => return Err(self.error("expected a mapping of `key: value` lines")),
        }
        Ok(section)
    }

    fn value(&self) -> Option<&'a Value> {
        self.node.map(|node| &node.value)
    }

    /// Empty unless this is a mapping.
    fn members(&self) -> &'a [(String, Node)] {
        if let Some(Value::Map(entries)) = self.value() { entries } else { &[] }
    }

    fn item(&self, item: &'a Node) -> Self {
        Self { line: item.line, node: Some(item), ..self.clone() }
    }

    fn child(&self, key: &str, node: Option<&'a Node>) -> Self {
        // In `env: {TOKEN=...}` the secret is part of a key.
        let key = match key.split_once(['=', ':', ' ']) {
            Some((name, rest)) if !rest.trim().is_empty() && secrets::names_a_secret(name) => {
                &format!("{name}…")
            }
            _ => key,
        };
        let path =
            if self.path.is_empty() { key.to_owned() } else { [&self.path, ".", key].concat() };
        Self { path, line: node.map_or(self.line, |node| node.line), node, ..self.clone() }
    }

    fn braced<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.is_pasted { self.variables.braced(text).into() } else { text.into() }
    }

    /// The value is left out of the message, since it may have come from a secret variable.
    fn parsed<T>(&self, expected: &str, parse: impl FnOnce(&str) -> Option<T>) -> Read<T> {
        let Some(text) = self.filled_text()? else { return Ok(None) };
        parse(text.trim()).map(Some).ok_or_else(|| self.error(format!("expected {expected}")))
    }
}

/// A mapping. Of a key that is repeated, the last value counts.
pub(crate) struct Section<'a> {
    field: Field<'a>,
    nodes: IndexMap<&'a str, &'a Node>,
}

impl<'a> Section<'a> {
    pub(crate) fn get(&self, key: &str) -> Field<'a> {
        self.field.child(key, self.nodes.get(key).copied())
    }

    pub(crate) fn field(&self) -> &Field<'a> {
        &self.field
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        self.nodes.keys().map(|key| (*key, self.get(key)))
    }

    /// An error for each key outside `known`, with the known key that it resembles.
    pub(crate) fn unknown_keys<'k>(&self, known: &[&'k str]) -> Vec<(LineError, Option<&'k str>)> {
        let describe = |(key, field): (&str, Field<'_>)| {
            let near = suggest::nearest(key, known.iter().copied());
            let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            (field.error(format!("unknown key{hint}")), near)
        };
        self.entries().filter(|(key, _)| !known.contains(key)).map(describe).collect()
    }

    /// This section, after a warning for each key outside `known`.
    pub(crate) fn with_known_keys(self, known: &[&str]) -> Self {
        for (error, _) in self.unknown_keys(known) {
            self.field.reader.warn(error.followed_by("it is ignored"));
        }
        self
    }
}

fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.replace('_', "").parse().ok().filter(|seconds| *seconds >= 0.0)?;
    Duration::try_from_secs_f64(seconds.min(MAX_DURATION.as_secs_f64())).ok()
}
