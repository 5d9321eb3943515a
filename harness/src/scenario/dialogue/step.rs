//! One step of a dialogue, as written and as run.
//!
//! A new action needs a variant of [`Action`], a key of [`WrittenStep`] and a row in [`Step::read`].
//! The compiler then names the matches that must handle it.

use std::num::{NonZeroU8, NonZeroU16};

use hyper::header::HeaderValue;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use serde_saphyr::{Location, Spanned};
use touchstone_fixtures::home::Change;
use touchstone_fixtures::script::Scope;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::timing::Span;

use super::http::{HttpFraming, Verb};
use super::{Check, Each, Listing, Reads, Variation};
use crate::scenario::{Pattern, Stop};
use crate::types::{Basis, InputError, Role, Source};

/// A step of a dialogue. It does at most one thing (the keys from `request` to `resume`), and then
/// waits for its checks.
///
/// A step is skipped if its `if` does not hold, if it has no request to make (an undeclared
/// listing, no item, no matching tool), or if it expects only `sends_only` or `obeys` and they find
/// nothing to judge. A skipped step tests no requirement. If every step with `expect` is skipped,
/// the scenario is `unsupported`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ServerStep", title = "Dialogue step")]
pub(super) struct WrittenStep {
    /// Sends a request with this method, adding what the revision requires. `$LIST` is a listing
    /// that the server declares, or else `ping` or `server/discover`. `$HANDSHAKE` is `initialize`
    /// or `server/discover`. `tools/list` is `unsupported` on a server with no tools.
    request: Option<String>,
    /// Calls this tool. `role: server` allows only `$TOOL` (the first tool that the user has
    /// named), `$TOOLS` (each of them in turn) and `$UNLISTED` (a name that the server does not
    /// list).
    call: Option<String>,
    /// Follows the pages of a listing, up to 100. `has` sees them as one result, which also has
    /// `pages`, and `loops` if a cursor led back to an earlier page.
    list: Option<Listing>,
    /// Repeats the requests of the step with this label that got `input_required`, with the
    /// `answers` and the `requestState`.
    retry: Option<String>,
    /// Sends a notification with this method.
    notify: Option<String>,
    /// Cancels the requests of the step with this label. On HTTP in 2026-07-28, it closes their
    /// streams.
    cancel: Option<String>,
    /// Writes this line unchanged. With `transports: http` it is the body of a POST.
    line: Option<String>,
    /// Writes these bytes as a line, as `line` does.
    bytes: Option<Vec<u8>>,
    /// For a bridge: calls `events_poll` with these arguments, from the latest cursor, until a page
    /// is empty and the checks hold. `has` sees all pages as one `{events}`.
    poll: Option<Map<String, Value>>,
    /// For a bridge: makes these changes to the Hermes home.
    gateway: Option<Many<Change>>,
    /// For a bridge: brings the cursor to the present, by storing two messages "Catching up" that
    /// must become events.
    #[serde(default)]
    catch_up: bool,
    /// Waits this long.
    wait: Option<Span>,
    /// Ends the subject, and waits for its exit.
    stop: Option<Stop>,
    /// Makes an HTTP request with this method and no body, in the session.
    http: Option<Verb>,
    /// Makes a GET whose `Last-Event-ID` is the first event id in the response to the step with
    /// this label.
    resume: Option<String>,
    /// The request's parameters, or a tool's arguments. `$CURSOR` is a bridge's latest cursor.
    with: Option<Map<String, Value>>,
    /// With `call` or `retry`: parameters other than the tool's name and arguments. In `_meta`,
    /// `null` leaves a field out, and `$ID` in a `progressToken` is the request's id.
    #[serde(default)]
    params: Map<String, Value>,
    /// With `request`: makes one request for each item of an earlier answer.
    each: Option<Each<String>>,
    /// With `call: $TOOLS`: calls only the tools whose definition matches.
    like: Option<Pattern>,
    /// With `call: $TOOLS`: sends this variation of each call.
    vary: Option<Variation>,
    /// By method, the result or the `{error}` with which the server's requests are answered from
    /// now on. Other methods get error -32601, and `ping` gets its result.
    answers: Option<Map<String, Value>>,
    /// With `http`: another path on the same origin. `$PATH` is the endpoint's path, and
    /// `$RESOURCE_METADATA` the URL from a `WWW-Authenticate` challenge.
    path: Option<String>,
    /// The request's id. No earlier step may have the same one.
    id: Option<Value>,
    /// Sends this many requests in one write. It goes with neither `id` nor `padding_kib`.
    copies: Option<NonZeroU8>,
    /// Writes the message in this many pieces. Stdio only.
    pieces: Option<NonZeroU8>,
    /// Adds this many KiB of padding in `_meta`.
    padding_kib: Option<NonZeroU16>,
    /// Ends the message with this text in place of a newline. Stdio only.
    ending: Option<String>,
    /// HTTP headers in place of the usual ones. `null` leaves one out, and `$TOKEN` is the user's
    /// bearer token.
    #[serde(default)]
    headers: IndexMap<String, Option<String>>,
    /// Uses the HTTP session that the step with this label opened. Default: the first session.
    session: Option<String>,
    /// Leaves out the HTTP headers that the user has given.
    #[serde(default)]
    anonymous: bool,
    /// Closes the HTTP connection once the response has begun, or 150 ms into a POST.
    #[serde(default)]
    hang_up: bool,
    /// Does not wait for the replies.
    #[serde(default)]
    background: bool,
    /// A label by which later steps refer to this one.
    #[serde(rename = "as")]
    label: Option<String>,
    /// Applies the checks to the requests of the step with this label, and to the server's messages
    /// since that step began.
    about: Option<String>,
    /// How long to wait. Default: `grace`; `shutdown` for `stop`; with `handshake: false`,
    /// `startup` until the server's first reply.
    within: Option<Span>,
    /// The step is skipped unless these checks hold when it begins.
    #[serde(default, rename = "if")]
    conditions: Many<Check>,
    /// Preconditions. If one does not hold, the run is inconclusive.
    #[serde(default)]
    given: Many<Check>,
    /// Checks on optional behaviour, such as keeping sessions. If one does not hold, the scenario
    /// is `unsupported`.
    #[serde(default)]
    only_if: Many<Check>,
    /// Expectations. If one does not hold, the run fails.
    #[serde(default)]
    expect: Many<Check>,
    /// The basis of this step's `expect`. Default: the scenario's.
    basis: Option<Basis>,
    /// The requirements that this step's `expect` tests. Default: the scenario's.
    #[serde(default)]
    requirements: Many<String>,
    /// The shipped cause for which this step's `expect` fails. Default: the scenario's.
    cause: Option<String>,
}

/// One thing that the harness does as the client, and what must hold afterwards.
#[derive(Debug)]
pub(crate) struct Step {
    pub(crate) location: Location,
    label: Option<String>,
    pub(crate) action: Action,
    /// The parameters, or a tool's arguments.
    pub(crate) with: Map<String, Value>,
    /// Of a call or a retry, the parameters beside a tool's name and arguments.
    pub(crate) params: Map<String, Value>,
    pub(crate) each: Option<Each<usize>>,
    /// Picks among the named tools by their definitions.
    pub(crate) like: Option<Pattern>,
    pub(crate) vary: Option<Variation>,
    /// By method, how the server's requests are answered from this step on.
    pub(crate) answers: Option<Map<String, Value>>,
    pub(crate) framing: Framing,
    pub(crate) background: bool,
    /// The step whose requests the checks apply to.
    pub(crate) about: usize,
    pub(crate) within: Option<Span>,
    /// The step is skipped unless these hold as it begins.
    pub(crate) conditions: Vec<Check>,
    pub(crate) given: Vec<Check>,
    /// What a server need not do. If it does not, the scenario is unsupported.
    pub(crate) only_if: Vec<Check>,
    pub(crate) expect: Vec<Check>,
    pub(crate) basis: Basis,
    pub(crate) requirements: Vec<String>,
    /// In place of the scenario's.
    pub(crate) cause: Option<String>,
}

#[derive(Debug)]
pub(crate) enum Action {
    Request(String),
    Call(String),
    /// Follows the pages of a listing.
    List(Listing),
    /// Makes those of this step's requests again that got `input_required`.
    Retry(usize),
    Notify(String),
    /// Cancels the requests of this step.
    Cancel(usize),
    Raw(Vec<u8>),
    Http(Verb),
    /// Asks for the stream of this step again, from its first event that has an id.
    Resume(usize),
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
#[derive(Clone, Debug, Default)]
pub(crate) struct Framing {
    pub(crate) id: Option<Value>,
    pub(crate) copies: Option<NonZeroU8>,
    pub(crate) pieces: Option<NonZeroU8>,
    pub(crate) padding_kib: Option<NonZeroU16>,
    pub(crate) ending: Option<String>,
    pub(crate) http: HttpFraming,
}

impl Step {
    pub(crate) fn checks(&self) -> impl Iterator<Item = &Check> {
        self.given.iter().chain(&self.only_if).chain(&self.expect)
    }

    /// Whether any of its checks reads one of these.
    pub(crate) fn reads(&self, any_of: &[Reads]) -> bool {
        self.checks().any(|check| any_of.iter().any(|what| check.reads(*what)))
    }

    /// The step on whose answers it works, which may be itself.
    pub(crate) fn source(&self) -> usize {
        match self.action {
            Action::Retry(of) => of,
            _ => self.each.as_ref().map_or(self.about, |each| each.step),
        }
    }

    /// The transports on which it can be played.
    pub(super) fn scopes(&self) -> impl Iterator<Item = Scope> {
        let Framing { pieces, ending, http, .. } = &self.framing;
        let needs_stdio = pieces.is_some()
            || ending.is_some()
            || matches!(self.action, Action::Stop(Stop::Eof))
            || self.reads(&[Reads::Stdout]);
        let needs_http = *http != HttpFraming::default()
            || matches!(self.action, Action::Http(_) | Action::Resume(_))
            || self.reads(&[Reads::Responses, Reads::ResponseEnds, Reads::AllResponses]);
        needs_stdio
            .then_some(Scope::Process)
            .into_iter()
            .chain(needs_http.then_some(Scope::Streamable))
    }

    /// Builds and validates the step that follows `earlier`.
    pub(super) fn read(
        Spanned { value: written, defined: location, .. }: Spanned<WrittenStep>,
        earlier: &[Self],
        role: Role,
        (basis, requirements): (&Basis, &[String]),
        source: &Source,
    ) -> Result<Self, InputError> {
        let labelled = |label: String| {
            let has_label =
                |step: &Self| step.label.as_ref() == Some(&label) && step.sends_something();
            let message = format!("no earlier request has the label `{label}`");
            let unknown = || source.error_near(location, &label, message);
            earlier.iter().rposition(has_label).ok_or_else(unknown)
        };
        let actions = [
            written.request.map(Action::Request),
            written.call.map(Action::Call),
            written.list.map(Action::List),
            written.retry.map(labelled).transpose()?.map(Action::Retry),
            written.notify.map(Action::Notify),
            written.cancel.map(labelled).transpose()?.map(Action::Cancel),
            written.line.map(String::into_bytes).map(Action::Raw),
            written.bytes.map(Action::Raw),
            written.http.map(Action::Http),
            written.resume.map(labelled).transpose()?.map(Action::Resume),
            written.poll.is_some().then_some(Action::Poll),
            written.catch_up.then_some(Action::CatchUp),
            written.gateway.map(|changes| Action::Gateway(changes.0)),
            written.wait.map(Action::Wait),
            written.stop.map(Action::Stop),
        ];
        let mut actions = actions.into_iter().flatten();
        let WrittenStep { id, copies, pieces, padding_kib, ending, .. } = written;
        let header = |(name, value): (String, Option<String>)| {
            let invalid = || source.error_near(location, &name, "this cannot be sent as a header");
            let value = value
                .map(|it| HeaderValue::from_bytes(it.as_bytes()))
                .transpose()
                .map_err(|_| invalid())?;
            Ok((name.parse().map_err(|_| invalid())?, value))
        };
        let http = HttpFraming {
            headers: written.headers.into_iter().map(header).collect::<Result<_, InputError>>()?,
            path: written.path,
            session: written.session.map(labelled).transpose()?,
            is_anonymous: written.anonymous,
            hangs_up: written.hang_up,
        };
        let step = Self {
            location,
            label: written.label,
            action: actions.next().unwrap_or(Action::CheckOnly),
            with: written.poll.or(written.with).unwrap_or_default(),
            params: written.params,
            each: written.each.map(|each| each.resolve(labelled)).transpose()?,
            like: written.like,
            vary: written.vary,
            answers: written.answers,
            framing: Framing { id, copies, pieces, padding_kib, ending, http },
            background: written.background,
            about: written.about.map(labelled).transpose()?.unwrap_or(earlier.len()),
            within: written.within,
            conditions: written.conditions.0,
            given: written.given.0,
            only_if: written.only_if.0,
            expect: written.expect.0,
            basis: written.basis.unwrap_or_else(|| basis.clone()),
            requirements: if written.requirements.is_empty() {
                requirements
            } else {
                &written.requirements
            }
            .to_vec(),
            cause: written.cause,
        };
        if actions.next().is_some() {
            return Err(source.error(location, "a step does one thing; split this one"));
        }
        step.validate(earlier, role, source).map(|()| step)
    }

    pub(crate) fn makes_requests(&self) -> bool {
        use Action::*;
        match self.action {
            Request(_) | Call(_) | List(_) | Retry(_) | Poll => true,
            Notify(_) | Cancel(_) | Raw(_) | CatchUp | Gateway(_) | Wait(_) | Stop(_) | Http(_)
            | Resume(_) | CheckOnly => false,
        }
    }

    /// Whether over HTTP it has a response to check.
    pub(super) fn sends_something(&self) -> bool {
        use Action::*;
        self.makes_requests() || matches!(self.action, Notify(_) | Raw(_) | Http(_) | Resume(_))
    }
}
