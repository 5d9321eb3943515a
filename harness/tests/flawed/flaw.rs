//! What the files in `hosts` hold. docs/project/testing.md describes them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Flaw {
    /// What is wrong with the host.
    pub(crate) flaw: String,
    pub(crate) of: Base,
    /// The expansion, as a case's name gives it. The scenario's first if left out.
    pub(crate) over: Option<String>,
    /// A JSON merge patch for every server's entry.
    pub(crate) settings: Map<String, Value>,
    /// For the sample server, the name under which its code has this flaw.
    pub(crate) switch: String,
    pub(crate) rules: Vec<Rule>,
    /// Whether the host treats whatever one read returns as a whole line.
    pub(crate) reads_in_pieces: bool,
    pub(super) only: Option<Only>,
    /// Each scenario that it fails, with the expectation that breaks.
    pub(crate) fails: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Base {
    #[default]
    Reference,
    Agent,
    Bridge,
    Server,
    Naive,
    Sample,
    SampleHttp,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rule {
    pub(crate) on: Point,
    pub(crate) when: String,
    pub(crate) except: Option<String>,
    /// The first and last match that the rule acts on, counted from 1 across all processes.
    pub(crate) from: Option<u64>,
    pub(crate) until: Option<u64>,
    #[serde(rename = "if")]
    pub(crate) conditions: BTreeMap<String, String>,

    pub(crate) after: Option<f64>,
    pub(crate) sleep: Option<f64>,
    pub(crate) to: Option<String>,
    pub(crate) omit: Option<String>,
    pub(crate) drop: bool,
    pub(crate) also: Option<String>,
    pub(crate) back: Option<String>,
    pub(crate) log: Option<String>,
    pub(crate) set: BTreeMap<String, String>,
    pub(crate) run: Option<String>,
    pub(crate) fetch: Option<Fetch>,
    pub(crate) kill: bool,
}

/// An HTTP request to a port on loopback.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Fetch {
    pub(crate) port: String,
    pub(crate) request: String,
}

/// Where a rule applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Point {
    // Around the host.
    #[default]
    Config,
    Ask,
    Answer,
    Log,
    Eof,
    Sigterm,
    // Around each of its servers, and its model.
    Start,
    Send,
    Hear,
    Stderr,
    Close,
    End,
}

impl Flaw {
    pub(crate) fn touches_servers(&self) -> bool {
        use Point::*;
        self.reads_in_pieces
            || self
                .rules
                .iter()
                .any(|it| matches!(it.on, Start | Send | Hear | Stderr | Close | End))
    }
}

/// For a host that has no other flaw: the one cause that it must get.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Only {
    pub(super) cause: String,
    /// The start of the ids of the scenarios that every `cargo test` runs it on.
    pub(super) sample: String,
}
