//! What a client has declared that it can do.

use super::names::{ELICITATION, LIST_ROOTS, SAMPLING, TASKS_EXTENSION};
use crate::json::{self, RawJson};

/// Something that a server may ask of a client only if the client has declared it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Capability {
    Roots,
    Sampling,
    SamplingTools,
    Forms,
    UrlElicitation,
    /// The tasks of 2025-11-25, for the server's requests.
    Tasks,
    /// The tasks of 2026-07-28, for the client's requests.
    TasksExtension,
}

/// The `capabilities` object of a client, with any members that this host does not know.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Capabilities(RawJson);

impl Default for Capabilities {
    fn default() -> Self {
        Self(RawJson::empty())
    }
}

impl Capabilities {
    /// `object` must be valid. It is copied, so that it keeps no large message alive.
    pub(crate) fn new(object: &str) -> Self {
        if object == "{}" { Self::default() } else { Self(RawJson::new(object)) }
    }

    pub(crate) fn as_str(&self) -> &str {
        self.0.as_str()
    }

    pub(crate) fn has(&self, capability: Capability) -> bool {
        let has =
            |path: &[&str]| json::at(self.as_str(), path).is_some_and(|it| it.starts_with('{'));
        match capability {
            Capability::Roots => has(&["roots"]),
            Capability::Sampling => has(&["sampling"]),
            Capability::SamplingTools => has(&["sampling", "tools"]),
            // An `elicitation` that names no mode means forms.
            Capability::Forms => {
                has(&["elicitation", "form"])
                    || has(&["elicitation"]) && !has(&["elicitation", "url"])
            }
            Capability::UrlElicitation => has(&["elicitation", "url"]),
            Capability::Tasks => has(&["tasks"]),
            Capability::TasksExtension => has(&["extensions", TASKS_EXTENSION]),
        }
    }

    /// Whether a server can ask this client for anything.
    pub(crate) fn can_be_asked(&self) -> bool {
        json::pick(self.as_str(), ["roots", "sampling", "elicitation"]).iter().any(Option::is_some)
    }

    /// Whether a server can put a question to this client's user or model.
    pub(crate) fn takes_questions(&self) -> bool {
        json::pick(self.as_str(), ["sampling", "elicitation"]).iter().any(Option::is_some)
    }

    /// Whether the client may be sent this request. One that needs no capability, it may.
    pub(crate) fn allows(&self, method: &str, params: &RawJson) -> bool {
        self.has(match method {
            LIST_ROOTS => Capability::Roots,
            SAMPLING if params.get("tools").or(params.get("toolChoice")).is_some() => {
                Capability::SamplingTools
            }
            SAMPLING => Capability::Sampling,
            ELICITATION if params.get("mode") == Some("\"url\"") => Capability::UrlElicitation,
            ELICITATION => Capability::Forms,
            _ if method.starts_with("tasks/") => Capability::Tasks,
            _ => return true,
        })
    }

    /// Whether it has each [`Capability`] of 2025-11-25 that `other` has.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        use Capability::*;
        let all = [Roots, Sampling, SamplingTools, Forms, UrlElicitation, Tasks];
        all.into_iter().all(|capability| self.has(capability) || !other.has(capability))
    }

    /// All that either has.
    pub(crate) fn union(&self, other: &Self) -> Self {
        if self.as_str() == "{}" || self == other {
            return other.clone();
        }
        let both = Self::new(&merge(self.as_str(), other.as_str()));
        let has_forms = self.has(Capability::Forms) || other.has(Capability::Forms);
        if has_forms && !both.has(Capability::Forms) {
            return Self::new(&merge(both.as_str(), r#"{"elicitation":{"form":{}}}"#));
        }
        both
    }

    /// With the tasks extension declared, or not.
    pub(crate) fn with_tasks_extension(self, is_declared: bool) -> Self {
        if self.has(Capability::TasksExtension) == is_declared {
            return self;
        }
        let extensions = self.0.get("extensions").unwrap_or_default();
        let extensions =
            json::with_member(extensions, TASKS_EXTENSION, is_declared.then_some("{}"));
        Self(self.0.with("extensions", Some(&*extensions).filter(|it| *it != "{}")))
    }

    pub(crate) fn without(self, key: &str) -> Self {
        if self.0.get(key).is_some() { Self(self.0.with(key, None)) } else { self }
    }
}

/// The members of both. Where they differ in something other than an object, `one` stands.
fn merge(one: &str, other: &str) -> String {
    if !one.starts_with('{') {
        return one.to_owned();
    }
    json::members(other).fold(one.to_owned(), |merged, (key, value)| {
        let key = json::string(key).unwrap_or_default();
        let value = json::member(&merged, &key).map_or(value.to_owned(), |own| merge(own, value));
        json::with_member(&merged, &key, Some(&value))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_union_keeps_unknown_members_and_the_forms_that_an_empty_elicitation_means() {
        let client = Capabilities::new(r#"{"elicitation":{"url":{}},"novel":{"a":1}}"#);
        let host = Capabilities::new(r#"{"elicitation":{},"sampling":{}}"#);
        assert!(!client.has(Capability::Forms));
        assert_eq!(
            client.union(&host).as_str(),
            r#"{"elicitation":{"url":{},"form":{}},"novel":{"a":1},"sampling":{}}"#
        );
    }
}
