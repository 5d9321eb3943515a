//! A scenario for a server or a bridge: what the harness sends as its client, and what must come
//! back. `run` plays it, and `judge/dialogue.rs` evaluates its checks.

mod check;
mod http;
mod items;
mod rule;
mod step;
mod validate;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Map, Value};
use serde_saphyr::Spanned;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::signal::SendOutcome;
use touchstone_fixtures::{Revision, Transport};

pub(crate) use self::check::{Check, Reads};
pub(crate) use self::http::HttpFraming;
pub(crate) use self::items::{Each, Listing, Variation};
pub(crate) use self::rule::Rule;
pub(crate) use self::step::{Action, Framing, Step};
use super::expansion::{REVISIONS, named_or};
use super::{Body, Diagnosis, Scenario};
use crate::types::{Basis, Format, InputError, Role, Severity, Source};

/// In `call`, the first tool that the user has named.
pub(crate) const NAMED_TOOL: &str = "$TOOL";
/// In `call`, each of them in turn.
pub(crate) const NAMED_TOOLS: &str = "$TOOLS";
/// In `call`, a name that the server does not list.
pub(crate) const UNLISTED_TOOL: &str = "$UNLISTED";
/// In `request`, a listing that the server has declared. It changes nothing.
pub(crate) const LISTING: &str = "$LIST";
/// In `request`, what opens a connection in this era.
pub(crate) const HANDSHAKE: &str = "$HANDSHAKE";
/// The most requests at once that someone's real server is sent.
const MAX_GENTLE_COPIES: u8 = 8;
/// As an argument, the latest cursor that the bridge has given.
pub(crate) const CURSOR: &str = "$CURSOR";

/// A scenario for a server or a bridge. The harness is the client. A subject that writes over 32
/// MiB of replies in one dialogue fails it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ServerScenario", title = "Dialogue")]
pub(crate) struct File {
    #[serde(rename = "format")]
    #[schemars(with = "Format")]
    _format: IgnoredAny,
    /// `server` or `bridge`.
    role: Role,
    /// The rule that it tests, as one sentence.
    title: String,
    /// Why a subject ought to follow the rule.
    basis: Basis,
    /// The ids of the specification's requirements that it tests, from `touchstone requirements`.
    #[serde(default)]
    requirements: Many<String>,
    /// How much a failure matters. Default: the severity of its `cause` if that is a shipped one,
    /// and otherwise `major`.
    severity: Option<Severity>,
    /// What to change in a subject that fails: the id of a shipped cause, or a name of your own.
    /// Default: the scenario's id.
    cause: Option<String>,
    /// The ids of shipped scenarios that are its preconditions. If the subject fails one, this
    /// scenario is blocked and is not run.
    #[serde(default)]
    relies_on: Many<String>,
    /// `stdio`, `http` or both. Default: both, as far as its steps allow, but only `stdio` if a
    /// step has `line` or `bytes`.
    #[serde(default)]
    transports: Many<Transport>,
    /// The revisions to run in. Default: `2025-11-25` and `2026-07-28`, as far as its basis allows.
    #[serde(default)]
    revisions: Many<Revision>,
    /// Whether the harness opens the session before the first step. Default: `true`.
    handshake: Option<bool>,
    /// What the harness declares as a client.
    #[serde(default)]
    client: ClientClaims,
    /// For a bridge: how the fake Signal daemon answers. Default: `delivers`.
    #[serde(default)]
    signal: SendOutcome,
    /// What the harness sends and checks, in order. There must be a `catch_up` step, or an
    /// `answered` or `has` check, so that a server which does nothing cannot pass.
    #[schemars(with = "Vec<step::WrittenStep>")]
    steps: Spanned<Vec<Spanned<step::WrittenStep>>>,
}

/// What the harness declares as the client in a dialogue.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Client declaration")]
pub(crate) struct ClientClaims {
    /// Its client capabilities. Default: none.
    pub(crate) capabilities: Map<String, Value>,
    /// The revision that its `initialize` asks for. Default: the revision of the run.
    pub(crate) revision: Option<Revision>,
}

/// The body of a scenario whose subject is a server.
#[derive(Debug)]
pub(crate) struct Dialogue {
    /// Whether the harness opens the session before the first step.
    pub(crate) handshake: bool,
    pub(crate) client: ClientClaims,
    pub(crate) signal: SendOutcome,
    pub(crate) steps: Vec<Step>,
}

impl Dialogue {
    /// Whether it needs the tool that the user names with `--tool`.
    pub(crate) fn calls_named_tool(&self) -> bool {
        self.steps.iter().any(|it| matches!(&it.action, Action::Call(tool) if tool == NAMED_TOOL))
    }

    /// Whether it needs the server's tool list, to know the named tools or to avoid the others.
    pub(crate) fn goes_through_tools(&self) -> bool {
        let is_wanted = |tool: &str| [NAMED_TOOLS, UNLISTED_TOOL].contains(&tool);
        self.steps.iter().any(|it| matches!(&it.action, Action::Call(tool) if is_wanted(tool)))
    }

    /// Whether it sends a large request, or many at once.
    pub(crate) fn is_heavy(&self) -> bool {
        self.steps.iter().any(|Step { framing, .. }| {
            framing.padding_kib.is_some()
                || framing.copies.is_some_and(|it| it.get() > MAX_GENTLE_COPIES)
        })
    }

    pub(crate) fn stops_the_subject(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.action, Action::Stop(_)))
    }

    /// Whether it sends an `Origin` or a `Host` of its own.
    pub(crate) fn poses_as_a_web_page(&self) -> bool {
        let mut headers = self.steps.iter().flat_map(|step| &step.framing.http.headers);
        headers.any(|(name, _)| name == "origin" || name == "host")
    }
}

pub(super) fn parse(id: String, source: Source, from_disk: bool) -> Result<Scenario, InputError> {
    let file: File = source.deserialize()?;
    let mut steps = Vec::new();
    for written in file.steps.value {
        steps.push(Step::read(
            written,
            &steps,
            file.role,
            (&file.basis, &file.requirements),
            &source,
        )?);
    }
    let error =
        |message: &str, help: &str| source.error(file.steps.defined, message).with_help(help);
    if steps.iter().all(|step| step.expect.is_empty()) {
        return Err(error("no step expects anything", "add `expect:` to a step"));
    }
    let is_control = |step: &Step| {
        matches!(step.action, Action::CatchUp) || step.checks().any(Check::needs_an_answer)
    };
    if !steps.iter().any(is_control) {
        return Err(error(
            "there is no positive control, so a server that does nothing could pass",
            "add a step such as `- {request: $LIST, given: answered}`",
        ));
    }
    // A line is the body of a POST only in a scenario that says so.
    let writes_lines = steps.iter().any(|step| matches!(step.action, Action::Raw(_)));
    let usual = &[Transport::Stdio, Transport::Http][..if writes_lines { 1 } else { 2 }];
    let mut transports = named_or(&file.transports, usual);
    let scopes = Vec::from_iter(steps.iter().flat_map(Step::scopes));
    transports.retain(|it| {
        *it != Transport::Sse && scopes.iter().all(|scope| scope.admits(*it, Revision::default()))
    });
    if transports.is_empty() || file.transports.iter().any(|named| !transports.contains(named)) {
        return Err(error(
            "this scenario cannot run on that transport",
            "a server is reached on stdio or http; `pieces`, `ending`, `stop: eof` and `clean_stdout` need the first, \
             and `line` with headers or statuses needs `transports: http`",
        ));
    }
    let revisions = named_or(&file.revisions, &REVISIONS);
    let mut expansions = Vec::from_iter(
        transports.into_iter().flat_map(|it| revisions.iter().map(move |revision| (it, *revision))),
    );
    expansions.retain(|(transport, revision)| {
        let mut judged = steps.iter().filter(|step| !step.expect.is_empty());
        judged.all(|step| step.basis.scope().admits(*transport, *revision))
    });
    if expansions.is_empty() {
        return Err(error(
            "this scenario cannot run in any revision",
            "a rule of the specification is tested in its own era, unless it has a `modern_section`",
        ));
    }
    Scenario {
        diagnosis: Diagnosis::of_scenario(&id, file.cause, file.severity),
        relies_on: file.relies_on.0,
        judges: None,
        id,
        source,
        from_disk,
        role: file.role,
        title: file.title.trim().to_owned(),
        needs: Default::default(),
        expansions,
        body: Body::Dialogue(Dialogue {
            handshake: file.handshake != Some(false),
            client: file.client,
            signal: file.signal,
            steps,
        }),
    }
    .with_names_checked()
}
