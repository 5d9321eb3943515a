//! The steps of a host scenario: [`WrittenStep`] as a file has them, and [`Step`] as they are run.
//!
//! A new action needs a variant of [`Action`], a key of [`WrittenStep`] and a row in
//! [`WrittenStep::actions`]. The compiler then names the matches that must handle it.

use std::num::NonZeroU8;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_saphyr::{Location, Spanned};
use touchstone_fixtures::script::{self, Scope};
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::timing::Span;

use super::{Check, Settings, ToolRef};
use crate::types::{Basis, Feature, InputError, Source};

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
    /// What a host need not do. Unless these hold when the step is due, it is skipped.
    pub(crate) conditions: Vec<Check>,
    /// Waited for, and never judged.
    pub(crate) until: Vec<Check>,
    /// Preconditions. If one does not hold, the run shows nothing.
    pub(crate) given: Vec<Check>,
    pub(crate) expect: Vec<Check>,
    pub(crate) basis: Basis,
    pub(crate) requirements: Vec<String>,
    /// In place of the scenario's.
    pub(crate) cause: Option<String>,
    /// If the step goes wrong and the subject breaks one of these scenarios' rules, the run is blocked.
    pub(crate) relies_on: Vec<String>,
}

impl Step {
    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        self.until.iter().chain(&self.given).chain(&self.expect)
    }
}

/// What the harness does in a step, before it waits for the checks.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// Nothing but the checks.
    CheckOnly,
    /// The first half of a `control`: waits for the subject's discovery.
    Discover,
    Call(Box<Calls>),
    /// Waits for the calls of the step with this label, and makes them this step's calls.
    Join(String),
    /// Makes them this step's calls without waiting.
    About(String),
    /// Tells the host that the caller no longer wants them, and makes them this step's calls.
    Cancel(String),
    /// Has a fake server do something now.
    Inject {
        server: String,
        actions: Vec<script::Action>,
        /// The run goes on without it if the server has no process.
        if_running: bool,
    },
    /// Has the subject's user sign in to this server.
    SignIn(String),
    Wait(Span),
    Reload(Reload),
    Stop(Stop),
}

impl Action {
    /// What it demands of the transport and revision, and of the subject.
    pub(super) fn requirements(&self) -> (Vec<Scope>, Vec<Feature>) {
        match self {
            Self::Inject { actions, .. } => {
                let actions = actions.iter().flat_map(script::Action::leaves);
                (actions.map(script::Action::scope).collect(), Vec::new())
            }
            Self::Reload(Reload { settings, .. }) => (
                settings.values().flat_map(Settings::scopes).collect(),
                settings.values().flat_map(Settings::features).chain([Feature::Reload]).collect(),
            ),
            Self::SignIn(_) => (vec![Scope::Http], vec![Feature::SignIn]),
            Self::Cancel(_) => (Vec::new(), vec![Feature::Cancellation]),
            Self::Call(calls) if !calls.params.is_empty() => {
                (Vec::new(), vec![Feature::Passthrough])
            }
            Self::CheckOnly
            | Self::Discover
            | Self::Call(_)
            | Self::Join(_)
            | Self::About(_)
            | Self::Wait(_)
            | Self::Stop(_) => Default::default(),
        }
    }
}

/// The tool calls of one step.
#[derive(Clone, Debug)]
pub(crate) struct Calls {
    /// Called at once.
    pub(crate) tools: Vec<ToolRef>,
    /// Sent in place of the name that the subject offered.
    pub(crate) name: Option<String>,
    /// Arguments beside the token.
    pub(crate) with: Map<String, Value>,
    /// Parameters of `tools/call` beside its name and arguments, such as `_meta`.
    pub(crate) params: Map<String, Value>,
    /// The arguments are just `with`, so the call is known only by its tool.
    pub(crate) no_token: bool,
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
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Reload")]
pub(crate) struct Reload {
    /// By server, the settings that replace the scenario's. Other servers get the scenario's.
    pub(crate) settings: IndexMap<String, Settings>,
    /// Gives the config files a syntax error.
    pub(crate) broken: bool,
}

/// How the harness ends the subject.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
#[schemars(title = "Stopping the subject")]
pub(crate) enum Stop {
    /// Closes its stdin. A host on HTTP gets SIGTERM instead.
    Eof,
    /// Sends SIGTERM.
    Sigterm,
    /// Sends SIGKILL.
    Sigkill,
}

/// A step of a host scenario. It does at most one thing (the keys from `control` to `twice`), and
/// then waits until its checks hold. Every run begins by listing the subject's tools, and stops at
/// the first step that goes wrong.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Step", title = "Step")]
pub(crate) struct WrittenStep {
    /// Waits until these tools are offered, and calls each one. If that fails, the run is
    /// inconclusive. The step takes no `until`, `given` or `expect`.
    pub(crate) control: Option<Many<ToolRef>>,
    /// Calls these tools at the same time, and waits for the results.
    pub(crate) call: Option<Many<ToolRef>>,
    /// Waits for the calls of the earlier step with this label. The checks apply to those calls.
    pub(crate) join: Option<String>,
    /// Applies the checks to the calls of the earlier step with this label, without waiting for
    /// them.
    pub(crate) about: Option<String>,
    /// Tells the host that the caller has cancelled the calls of the earlier step with this label.
    /// The checks apply to those calls.
    pub(crate) cancel: Option<String>,
    /// Makes this fake server perform the actions in `do` now. If it has no running process, its
    /// tools and states still change and `notify` sends nothing; any other action makes the run
    /// inconclusive.
    pub(crate) server: Option<String>,
    /// Has the host's user sign in to this server. The `sign_in` steps with which a scenario begins
    /// run before the host starts.
    pub(crate) sign_in: Option<String>,
    /// Waits this long.
    pub(crate) wait: Option<Span>,
    /// Gives the subject a new config.
    pub(crate) reload: Option<Reload>,
    /// Ends the subject.
    pub(crate) stop: Option<Stop>,
    /// Runs these steps two times. It takes no other key, and cannot be nested.
    #[schemars(with = "Option<Vec<WrittenStep>>")]
    pub(crate) twice: Option<Vec<Spanned<WrittenStep>>>,

    /// With `server`: what the server does, in order.
    #[serde(rename = "do")]
    pub(crate) actions: Option<Many<script::Action>>,
    /// With `server`: if the server has no running process, skips the step instead of making the
    /// run inconclusive.
    pub(crate) if_running: Option<bool>,
    /// With `call`: the tool name to send, in place of the one that the subject offered.
    pub(crate) name: Option<String>,
    /// With `call`: more arguments. A value may be `"$RAW:TEXT"`, for that JSON text unchanged.
    pub(crate) with: Option<Map<String, Value>>,
    /// With `call`: more parameters of `tools/call`, such as `_meta`. It needs the feature
    /// `passthrough`.
    pub(crate) params: Option<Map<String, Value>>,
    /// With `call`: sends only the arguments in `with`, without the token by which the harness
    /// tells calls apart.
    pub(crate) no_token: Option<bool>,
    /// With `call`: how many calls of each tool to make at the same time. Default: 1.
    pub(crate) copies: Option<NonZeroU8>,
    /// With `call`: how many rounds of calls to make, one after another. Default: 1.
    pub(crate) times: Option<NonZeroU8>,
    /// With `call`: the time between rounds.
    pub(crate) pause: Option<Span>,
    /// With `call`: adds an argument of this many KiB.
    pub(crate) padding_kib: Option<u16>,
    /// With `call`: does not wait for the results. It goes with neither `retry` nor `times`.
    pub(crate) background: Option<bool>,
    /// With `call`: skips the tools that were never offered.
    pub(crate) if_offered: Option<bool>,
    /// With `call`: calls through a second process of the subject, which shares the first one's
    /// home. The first such step starts it.
    pub(crate) second_host: Option<bool>,
    /// With `call`: calls again at intervals, for up to this long, until the checks hold. Only the
    /// last try is judged.
    pub(crate) retry: Option<Span>,

    /// A label for this step, for `join`, `about`, `cancel` and `since`.
    #[serde(rename = "as")]
    pub(crate) label: Option<String>,
    /// How long to wait for the checks. Default: `grace`; `recovery` for `control` and `reload`;
    /// `shutdown` for `stop`.
    pub(crate) within: Option<Span>,
    /// Checks on optional behaviour. Unless they hold when the step begins, it is skipped, and its
    /// requirements do not count as tested.
    #[serde(rename = "if")]
    pub(crate) conditions: Many<Check>,
    /// Checks that are waited for and never judged.
    pub(crate) until: Many<Check>,
    /// Preconditions. If one does not hold, the run is inconclusive.
    pub(crate) given: Many<Check>,
    /// Expectations. If one does not hold, the run fails.
    pub(crate) expect: Many<Check>,
    /// The basis of this step's `expect`. Default: the scenario's.
    pub(crate) basis: Option<Basis>,
    /// The requirements that this step's `expect` tests. Default: the scenario's.
    pub(crate) requirements: Many<String>,
    /// The shipped cause for which this step's `expect` fails. Default: the scenario's.
    pub(crate) cause: Option<String>,
    /// The ids of shipped scenarios. If this step goes wrong and the subject fails one of them, the
    /// run is blocked.
    pub(crate) relies_on: Many<String>,
}

/// Turns written steps into the flat list that is run.
pub(super) fn expand(
    written: &[Spanned<WrittenStep>],
    round: Option<u8>,
    (basis, requirements): (&Basis, &[String]),
    source: &Source,
) -> Result<Vec<Step>, InputError> {
    let mut steps = Vec::new();
    for Spanned { value: step, defined: location, .. } in written {
        let mut actions = step.actions();
        let keys = Vec::from_iter(actions.iter().map(|(key, _)| *key));
        step.check_keys(&keys, round.is_some(), *location, source)?;
        let bare = |action, given| Step {
            location: *location,
            round,
            label: step.label.clone(),
            action,
            within: step.within.clone(),
            conditions: step.conditions.to_vec(),
            until: step.until.to_vec(),
            given,
            expect: Vec::new(),
            basis: step.basis.clone().unwrap_or_else(|| basis.clone()),
            requirements: if step.requirements.is_empty() {
                requirements
            } else {
                &step.requirements
            }
            .to_vec(),
            cause: step.cause.clone(),
            relies_on: step.relies_on.to_vec(),
        };
        if let Some(inner) = &step.twice {
            steps.extend(expand(inner, Some(1), (basis, requirements), source)?);
            steps.extend(expand(inner, Some(2), (basis, requirements), source)?);
        } else if let Some(tools) = &step.control {
            steps.push(bare(Action::Discover, vec![Check::Offered(tools.clone())]));
            steps.extend(tools.iter().map(|tool| {
                bare(
                    Action::Call(step.calls(std::slice::from_ref(tool)).into()),
                    vec![Check::Answered],
                )
            }));
        } else {
            let action = actions.pop().map_or(Action::CheckOnly, |(_, action)| action);
            steps.push(Step { expect: step.expect.to_vec(), ..bare(action, step.given.to_vec()) });
        }
    }
    Ok(steps)
}

impl WrittenStep {
    /// The action keys that are present, of which a valid step has one at most. [`expand`] turns
    /// `control` and `twice` into several steps.
    fn actions(&self) -> Vec<(&'static str, Action)> {
        let inject = |server| Action::Inject {
            server,
            actions: self.actions.clone().unwrap_or_default().0,
            if_running: self.if_running == Some(true),
        };
        let all = [
            ("control", self.control.is_some().then_some(Action::Discover)),
            ("call", self.call.as_ref().map(|tools| Action::Call(self.calls(tools).into()))),
            ("join", self.join.clone().map(Action::Join)),
            ("about", self.about.clone().map(Action::About)),
            ("cancel", self.cancel.clone().map(Action::Cancel)),
            ("server", self.server.clone().map(inject)),
            ("sign_in", self.sign_in.clone().map(Action::SignIn)),
            ("wait", self.wait.clone().map(Action::Wait)),
            ("reload", self.reload.clone().map(Action::Reload)),
            ("stop", self.stop.map(Action::Stop)),
            ("twice", self.twice.is_some().then_some(Action::CheckOnly)),
        ];
        all.into_iter().filter_map(|(key, action)| Some((key, action?))).collect()
    }

    fn calls(&self, tools: &[ToolRef]) -> Calls {
        let copies = self.copies.map_or(1, NonZeroU8::get);
        Calls {
            tools: (0..copies).flat_map(|_| tools.iter().cloned()).collect(),
            name: self.name.clone(),
            with: self.with.clone().unwrap_or_default(),
            params: self.params.clone().unwrap_or_default(),
            no_token: self.no_token.unwrap_or(false),
            times: self.times.map_or(1, NonZeroU8::get),
            pause: self.pause.clone(),
            padding_kib: self.padding_kib.unwrap_or(0),
            background: self.background.unwrap_or(false),
            if_offered: self.if_offered.unwrap_or(false),
            second_host: self.second_host.unwrap_or(false),
            retry: self.retry.clone(),
        }
    }

    /// Refuses keys that do not go together. `actions` are the action keys that are present.
    fn check_keys(
        &self,
        actions: &[&str],
        nested: bool,
        at: Location,
        source: &Source,
    ) -> Result<(), InputError> {
        let error = |key: &str, message: &str| Err(source.error_near(at, key, message));
        let present = |keys: &[(&'static str, bool)]| -> Vec<&'static str> {
            keys.iter().filter(|(_, present)| *present).map(|(key, _)| *key).collect()
        };
        let of_calls = present(&[
            ("name", self.name.is_some()),
            ("with", self.with.is_some()),
            ("params", self.params.is_some()),
            ("no_token", self.no_token.is_some()),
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
            ("requirements", !self.requirements.is_empty()),
            ("cause", self.cause.is_some()),
        ]);
        let of_steps = present(&[
            ("as", self.label.is_some()),
            ("within", self.within.is_some()),
            ("if", !self.conditions.is_empty()),
            ("relies_on", !self.relies_on.is_empty()),
        ]);

        match (actions, of_calls.first(), checks.first()) {
            ([first, second, ..], ..) => {
                let both = format!("`{first}` and `{second}`");
                error(
                    second,
                    &format!("a step does one thing, and this has {both}; put a `-` before each"),
                )
            }
            (action, Some(key), _) if action != ["call"] => {
                error(key, &format!("`{key}` goes with `call` only"))
            }
            ([action @ ("control" | "twice")], _, Some(key)) => {
                error(key, &format!("`{action}` takes no `{key}`; give it a step of its own"))
            }
            (["twice"], ..) if !of_steps.is_empty() => {
                error(of_steps[0], &format!("`twice` takes no `{}`", of_steps[0]))
            }
            (["twice"], ..) if nested => error("twice", "`twice` cannot be nested"),
            _ if self.server.is_some() != self.actions.is_some() => {
                error("", "`server` and `do` go together")
            }
            _ if self.if_running.is_some() && self.server.is_none() => {
                error("if_running", "`if_running` goes with `server` only")
            }
            ([], ..)
                if checks.iter().all(|key| ["basis", "requirements", "cause"].contains(key)) =>
            {
                error("", "this step does nothing and checks nothing")
            }
            _ if self.background == Some(true)
                && (self.retry.is_some() || self.times.is_some()) =>
            {
                error("background", "a call in the background cannot have `retry` or `times`")
            }
            _ => Ok(()),
        }
    }
}
