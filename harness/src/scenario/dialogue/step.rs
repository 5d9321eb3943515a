//! One step of a dialogue, and the mistakes in it that would show up as a wrong verdict.

use std::num::{NonZeroU8, NonZeroU16};

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use serde_saphyr::{Location, Spanned};
use touchstone_fixtures::home::{Change, Message, SESSIONS};
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::timing::Span;
use touchstone_support::suggest;

use super::{Check, NAMED_TOOL};
use crate::scenario::Stop;
use crate::types::{Basis, InputError, Role, Source};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ServerStep")]
pub(super) struct Written {
    request: Option<String>,
    call: Option<String>,
    notify: Option<String>,
    cancel: Option<String>,
    line: Option<String>,
    bytes: Option<Vec<u8>>,
    poll: Option<Map<String, Value>>,
    gateway: Option<Many<Change>>,
    #[serde(default)]
    catch_up: bool,
    wait: Option<Span>,
    stop: Option<Stop>,
    with: Option<Map<String, Value>>,
    id: Option<Value>,
    copies: Option<NonZeroU8>,
    pieces: Option<NonZeroU8>,
    padding_kib: Option<NonZeroU16>,
    ending: Option<String>,
    #[serde(default)]
    background: bool,
    #[serde(rename = "as")]
    label: Option<String>,
    about: Option<String>,
    within: Option<Span>,
    #[serde(default)]
    given: Many<Check>,
    #[serde(default)]
    expect: Many<Check>,
    basis: Option<Basis>,
}

#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) location: Location,
    label: Option<String>,
    pub(crate) action: Action,
    /// The parameters, or a tool's arguments.
    pub(crate) with: Map<String, Value>,
    pub(crate) framing: Framing,
    pub(crate) background: bool,
    /// The step whose requests the checks apply to.
    pub(crate) about: usize,
    pub(crate) within: Option<Span>,
    pub(crate) given: Vec<Check>,
    pub(crate) expect: Vec<Check>,
    pub(crate) basis: Basis,
}

#[derive(Debug)]
pub(crate) enum Action {
    Request(String),
    Call(String),
    Notify(String),
    /// Cancels the requests of this step.
    Cancel(usize),
    Raw(Vec<u8>),
    /// Follows the cursor of `events_poll`.
    Poll,
    /// Brings the cursor to the present, however much history the bridge replays.
    CatchUp,
    Gateway(Vec<Change>),
    Wait(Span),
    Stop(Stop),
    CheckOnly,
}

/// How a message is put on the wire.
#[derive(Debug, Default)]
pub(crate) struct Framing {
    pub(crate) id: Option<Value>,
    pub(crate) copies: Option<NonZeroU8>,
    pub(crate) pieces: Option<NonZeroU8>,
    pub(crate) padding_kib: Option<NonZeroU16>,
    pub(crate) ending: Option<String>,
}

impl Step {
    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        self.given.iter().chain(&self.expect)
    }

    pub(super) fn read(
        Spanned { value: written, defined: location, .. }: Spanned<Written>,
        earlier: &[Self],
        role: Role,
        basis: &Basis,
        source: &Source,
    ) -> Result<Self, InputError> {
        let labelled = |label: String| {
            let has_label = |step: &Self| step.label.as_ref() == Some(&label) && step.asks();
            earlier.iter().rposition(has_label).ok_or_else(|| {
                source.error_near(
                    location,
                    &label,
                    format!("no earlier request has the label `{label}`"),
                )
            })
        };
        let actions = [
            written.request.map(Action::Request),
            written.call.map(Action::Call),
            written.notify.map(Action::Notify),
            written.cancel.map(labelled).transpose()?.map(Action::Cancel),
            written.line.map(String::into_bytes).map(Action::Raw),
            written.bytes.map(Action::Raw),
            written.poll.is_some().then_some(Action::Poll),
            written.catch_up.then_some(Action::CatchUp),
            written.gateway.map(|changes| Action::Gateway(changes.0)),
            written.wait.map(Action::Wait),
            written.stop.map(Action::Stop),
        ];
        let mut actions = actions.into_iter().flatten();
        let Written { id, copies, pieces, padding_kib, ending, .. } = written;
        let step = Self {
            location,
            label: written.label,
            action: actions.next().unwrap_or(Action::CheckOnly),
            with: written.poll.or(written.with).unwrap_or_default(),
            framing: Framing { id, copies, pieces, padding_kib, ending },
            background: written.background,
            about: written.about.map(labelled).transpose()?.unwrap_or(earlier.len()),
            within: written.within,
            given: written.given.0,
            expect: written.expect.0,
            basis: written.basis.unwrap_or_else(|| basis.clone()),
        };
        if actions.next().is_some() {
            return Err(source.error(location, "a step does one thing; split this one"));
        }
        step.mistake(earlier, role).map_or(Ok(step), |mistake| Err(source.error(location, mistake)))
    }

    fn asks(&self) -> bool {
        matches!(self.action, Action::Request(_) | Action::Call(_) | Action::Poll)
    }

    fn changes(&self) -> &[Change] {
        if let Action::Gateway(changes) = &self.action { changes } else { &[] }
    }

    fn mistake(&self, earlier: &[Self], role: Role) -> Option<String> {
        let leaves = || self.checks().flat_map(Check::leaves);
        let needs_bridge =
            matches!(self.action, Action::Poll | Action::CatchUp | Action::Gateway(_))
                || leaves().any(|check| matches!(check, Check::Sent(_)));
        let calls_unbidden = match &self.action {
            Action::Call(tool) => tool != NAMED_TOOL,
            Action::Request(method) | Action::Notify(method) => method == "tools/call",
            Action::Raw(bytes) => String::from_utf8_lossy(bytes).contains("tools/call"),
            _ => false,
        };
        let is_hollow = |check: &Check| matches!(check, Check::AnyOf(options) if options.is_empty() || options.iter().any(|all| all.is_empty()));
        let Framing { id, copies, padding_kib, .. } = &self.framing;
        let is_taken = |id: &Value| earlier.iter().any(|step| step.framing.id.as_ref() == Some(id));
        let mistake = if role == Role::Server && needs_bridge {
            "this step needs `role: bridge`"
        } else if role == Role::Server && calls_unbidden {
            "a server's tools may do anything, so only the one that the user names is called: write `call: $TOOL`"
        } else if !self.asks() && self.about == earlier.len() && leaves().any(Check::reads_replies)
        {
            "this step makes no request to check; name one with `about`"
        } else if self.checks().any(is_hollow) {
            "`any_of` needs options, and each needs a check"
        } else if copies.is_some() && (id.is_some() || padding_kib.is_some()) {
            "`copies` goes with neither `id` nor `padding_kib`"
        } else if id.as_ref().is_some_and(is_taken) {
            "an earlier request has this `id`"
        } else {
            return self.unknown_session(earlier);
        };
        Some(mistake.to_owned())
    }

    fn unknown_session(&self, earlier: &[Self]) -> Option<String> {
        let mut known = SESSIONS.to_vec();
        for change in earlier.iter().chain([self]).flat_map(Self::changes) {
            match change {
                Change::Open { session, .. } => known.push(session),
                Change::Say(Message { session, .. }) | Change::End(session)
                    if !known.contains(&session.as_str()) =>
                {
                    return Some(format!(
                        "unknown session `{session}`; {}",
                        suggest::hint(session, known)
                    ));
                }
                _ => {}
            }
        }
        None
    }
}
