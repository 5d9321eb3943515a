//! The faults that `--fault` names. Each is one rule of a script.

use std::fmt;
use std::str::FromStr;

use serde_json::json;
use touchstone_fixtures::script::{ANY_TOOL, Rule};
use touchstone_support::suggest;

use crate::types::{InputError, Transport};

/// Each name, with its actions in a script's words.
const FAULTS: [(&str, &str); 7] = [
    ("crash-before", "[crash]"),
    ("crash-after", "[effect, crash]"),
    ("hang", "[hang]"),
    ("slow", "[{delay: 10s}, reply]"),
    ("garbage", "[{print: This line is not JSON.}, reply]"),
    ("list-changed", "[notify, reply]"),
    (EXPIRE_SESSION, "[{http: forget_sessions}, {http: {status: 404}}]"),
];
const EXPIRE_SESSION: &str = "expire-session";

#[derive(Clone)]
pub(crate) struct Fault {
    name: &'static str,
    actions: &'static str,
    tool: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum FaultError {
    #[error("there is no such fault; {}", suggest::hint(.0, FAULTS.map(|(name, _)| name)))]
    Unknown(String),
    #[error("the tool's name is missing after the colon")]
    NoTool,
}

impl FromStr for Fault {
    type Err = FaultError;

    fn from_str(text: &str) -> Result<Self, FaultError> {
        let (word, tool) =
            text.split_once(':').map_or((text, None), |(word, tool)| (word, Some(tool)));
        let known = FAULTS.into_iter().find(|(name, _)| *name == word);
        let (name, actions) = known.ok_or_else(|| FaultError::Unknown(word.to_owned()))?;
        if tool == Some("") {
            return Err(FaultError::NoTool);
        }
        Ok(Self { name, actions, tool: tool.map(str::to_owned) })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.tool.iter().try_for_each(|tool| write!(f, ":{tool}"))
    }
}

impl Fault {
    /// It fires in the state `armed`, and leaves it.
    pub(super) fn rule(&self, armed: &str, client_is_on: Transport) -> Result<Rule, InputError> {
        if self.name == EXPIRE_SESSION && client_is_on == Transport::Stdio {
            return Err(InputError::new(format!(
                "--fault {self}: a client on stdio has no session"
            ))
            .with_help("add `--http 0`"));
        }
        let mut actions: Vec<serde_json::Value> =
            serde_saphyr::from_str(self.actions).map_err(InputError::new)?;
        actions.insert(0, json!({"leave": armed}));
        let tool = self.tool.as_deref().unwrap_or(ANY_TOOL);
        serde_json::from_value(json!({"when": {"call": tool}, "during": armed, "do": actions}))
            .map_err(InputError::new)
    }
}
