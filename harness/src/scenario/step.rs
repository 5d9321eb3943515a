//! The steps of a scenario, as written and as run.

use std::num::NonZeroU8;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_saphyr::{Location, Spanned};
use touchstone_fixtures::script;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::timing::Span;

use super::{Check, Settings, ToolRef};
use crate::types::{Basis, InputError, Source};

/// One thing that the harness does, and what must hold afterwards.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) location: Location,
    /// Inside `twice`, which time this is.
    pub(crate) round: Option<u8>,
    pub(crate) label: Option<String>,
    pub(crate) action: Action,
    /// How long the checks may take to come true.
    pub(crate) within: Option<Span>,
    /// Waited for, and never judged.
    pub(crate) until: Vec<Check>,
    /// Preconditions. If one does not hold, the run shows nothing.
    pub(crate) given: Vec<Check>,
    pub(crate) expect: Vec<Check>,
    pub(crate) basis: Basis,
}

impl Step {
    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        self.until.iter().chain(&self.given).chain(&self.expect)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// Nothing but the checks.
    CheckOnly,
    /// The first half of a `control`: waits for the subject's discovery.
    Discover,
    Call(Calls),
    /// Waits for the calls of the step with this label, and makes them this step's calls.
    Join(String),
    /// Makes them this step's calls without waiting.
    About(String),
    Inject {
        server: String,
        actions: Vec<script::Action>,
        /// The story goes on without it if the server has no process.
        if_running: bool,
    },
    Wait(Span),
    Reload(Reload),
    Stop(Stop),
}

#[derive(Clone, Debug)]
pub(crate) struct Calls {
    /// Called at once.
    pub(crate) tools: Vec<ToolRef>,
    /// Sent in place of the name that the subject offered.
    pub(crate) name: Option<String>,
    /// Rounds, one after another.
    pub(crate) times: u8,
    pub(crate) pause: Option<Span>,
    pub(crate) padding_kib: u16,
    pub(crate) background: bool,
    pub(crate) if_offered: bool,
    /// Made through another process of the subject, which shares the first one's home.
    pub(crate) second_host: bool,
    /// Try again for this long until the checks hold. Only the last try is judged.
    pub(crate) retry: Option<Span>,
}

/// A new config for the running subject.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Reload {
    /// In place of the scenario's own, for the servers named.
    pub(crate) settings: IndexMap<String, Settings>,
    /// The files get a syntax error.
    pub(crate) broken: bool,
}

/// How the harness ends the subject.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stop {
    Eof,
    Sigterm,
    Sigkill,
}

/// A step as written. Its keys sit side by side, which reads best, and are sorted out here.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Step")]
pub(super) struct Written {
    control: Option<Many<ToolRef>>,
    call: Option<Many<ToolRef>>,
    join: Option<String>,
    about: Option<String>,
    server: Option<String>,
    wait: Option<Span>,
    reload: Option<Reload>,
    stop: Option<Stop>,
    #[schemars(with = "Option<Vec<Written>>")]
    twice: Option<Vec<Spanned<Written>>>,

    #[serde(rename = "do")]
    actions: Option<Many<script::Action>>,
    if_running: Option<bool>,
    name: Option<String>,
    copies: Option<NonZeroU8>,
    times: Option<NonZeroU8>,
    pause: Option<Span>,
    padding_kib: Option<u16>,
    background: Option<bool>,
    if_offered: Option<bool>,
    second_host: Option<bool>,
    retry: Option<Span>,

    #[serde(rename = "as")]
    label: Option<String>,
    within: Option<Span>,
    until: Many<Check>,
    given: Many<Check>,
    expect: Many<Check>,
    basis: Option<Basis>,
}

/// Turns written steps into the flat list that is run.
pub(super) fn expand(
    written: &[Spanned<Written>],
    round: Option<u8>,
    basis: &Basis,
    source: &Source,
) -> Result<Vec<Step>, InputError> {
    let mut steps = Vec::new();
    for Spanned { value: step, defined: location, .. } in written {
        step.check_keys(round.is_some())
            .map_err(|(word, message)| source.error_near(*location, word, message))?;
        let bare = |action, given| Step {
            location: *location,
            round,
            label: step.label.clone(),
            action,
            within: step.within.clone(),
            until: step.until.to_vec(),
            given,
            expect: Vec::new(),
            basis: step.basis.clone().unwrap_or_else(|| basis.clone()),
        };
        if let Some(inner) = &step.twice {
            steps.extend(expand(inner, Some(1), basis, source)?);
            steps.extend(expand(inner, Some(2), basis, source)?);
        } else if let Some(tools) = &step.control {
            steps.push(bare(Action::Discover, vec![Check::Offered(tools.clone())]));
            steps.extend(tools.iter().map(|tool| {
                bare(Action::Call(step.calls(std::slice::from_ref(tool))), vec![Check::Answered])
            }));
        } else {
            steps.push(Step {
                expect: step.expect.to_vec(),
                ..bare(step.action(), step.given.to_vec())
            });
        }
    }
    Ok(steps)
}

impl Written {
    fn action(&self) -> Action {
        match self {
            Self { call: Some(tools), .. } => Action::Call(self.calls(tools)),
            Self { join: Some(label), .. } => Action::Join(label.clone()),
            Self { about: Some(label), .. } => Action::About(label.clone()),
            Self { server: Some(server), actions, .. } => Action::Inject {
                server: server.clone(),
                actions: actions.clone().unwrap_or_default().0,
                if_running: self.if_running == Some(true),
            },
            Self { wait: Some(span), .. } => Action::Wait(span.clone()),
            Self { reload: Some(reload), .. } => Action::Reload(reload.clone()),
            Self { stop: Some(stop), .. } => Action::Stop(*stop),
            _ => Action::CheckOnly,
        }
    }

    fn calls(&self, tools: &[ToolRef]) -> Calls {
        let copies = self.copies.map_or(1, NonZeroU8::get);
        Calls {
            tools: (0..copies).flat_map(|_| tools.iter().cloned()).collect(),
            name: self.name.clone(),
            times: self.times.map_or(1, NonZeroU8::get),
            pause: self.pause.clone(),
            padding_kib: self.padding_kib.unwrap_or(0),
            background: self.background.unwrap_or(false),
            if_offered: self.if_offered.unwrap_or(false),
            second_host: self.second_host.unwrap_or(false),
            retry: self.retry.clone(),
        }
    }

    /// `Err` holds the key at fault and what is wrong with it.
    fn check_keys(&self, nested: bool) -> Result<(), (&'static str, String)> {
        let present = |keys: &[(&'static str, bool)]| -> Vec<&'static str> {
            keys.iter().filter(|(_, present)| *present).map(|(key, _)| *key).collect()
        };
        let actions = present(&[
            ("control", self.control.is_some()),
            ("call", self.call.is_some()),
            ("join", self.join.is_some()),
            ("about", self.about.is_some()),
            ("server", self.server.is_some()),
            ("wait", self.wait.is_some()),
            ("reload", self.reload.is_some()),
            ("stop", self.stop.is_some()),
            ("twice", self.twice.is_some()),
        ]);
        let of_calls = present(&[
            ("name", self.name.is_some()),
            ("copies", self.copies.is_some()),
            ("times", self.times.is_some()),
            ("pause", self.pause.is_some()),
            ("padding_kib", self.padding_kib.is_some()),
            ("background", self.background.is_some()),
            ("if_offered", self.if_offered.is_some()),
            ("second_host", self.second_host.is_some()),
            ("retry", self.retry.is_some()),
        ]);
        let checks = present(&[
            ("until", !self.until.is_empty()),
            ("given", !self.given.is_empty()),
            ("expect", !self.expect.is_empty()),
            ("basis", self.basis.is_some()),
        ]);
        let of_steps = present(&[("as", self.label.is_some()), ("within", self.within.is_some())]);

        match (actions.as_slice(), of_calls.first(), checks.first()) {
            ([first, second, ..], ..) => Err((
                second,
                format!(
                    "a step does one thing, and this has `{first}` and `{second}`; put a `-` before each"
                ),
            )),
            (action, Some(key), _) if action != ["call"] => {
                Err((key, format!("`{key}` goes with `call` only")))
            }
            ([action @ ("control" | "twice")], _, Some(key)) => {
                Err((key, format!("`{action}` takes no `{key}`; give it a step of its own")))
            }
            (["twice"], ..) if !of_steps.is_empty() => {
                Err((of_steps[0], format!("`twice` takes no `{}`", of_steps[0])))
            }
            (["twice"], ..) if nested => Err(("twice", "`twice` cannot be nested".to_owned())),
            _ if self.server.is_some() != self.actions.is_some() => {
                Err(("", "`server` and `do` go together".to_owned()))
            }
            _ if self.if_running.is_some() && self.server.is_none() => {
                Err(("if_running", "`if_running` goes with `server` only".to_owned()))
            }
            ([], ..) if checks.iter().all(|key| *key == "basis") => {
                Err(("", "this step does nothing and checks nothing".to_owned()))
            }
            _ if self.background == Some(true)
                && (self.retry.is_some() || self.times.is_some()) =>
            {
                Err((
                    "background",
                    "a call in the background cannot have `retry` or `times`".to_owned(),
                ))
            }
            _ => Ok(()),
        }
    }
}
