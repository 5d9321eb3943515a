//! The scenario file as typed values, checked when it is read, and the [`Suite`] that holds them.
//!
//! A [`Scenario`] states one rule. Its [`Body`] is a [`HostScenario`], in which fake servers
//! misbehave, or a [`Dialogue`] with a subject that is a server. `run` plays the body, and `judge`
//! evaluates its checks.

mod cause;
mod check;
mod core;
mod count;
pub(crate) mod dialogue;
mod expansion;
mod host;
mod invariant;
mod owners;
mod pattern;
mod requirement;
mod script_file;
mod settings;
mod step;
pub(crate) mod suite;
#[cfg(test)]
mod tests;
mod tool_ref;
mod validate;
mod validate_script;
mod waits;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_saphyr::{Location, Spanned};
use touchstone_fixtures::script::ServerScript;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::{Revision, Transport};

pub(crate) use self::cause::{CAUSES, Diagnosis};
pub(crate) use self::check::{Check, Reads, StopMethod};
pub(crate) use self::core::{CORE, CoreList};
pub(crate) use self::count::{Count, Tally};
use self::dialogue::Dialogue;
pub(crate) use self::expansion::REVISIONS;
pub(crate) use self::host::HostScenario;
pub(crate) use self::invariant::Invariant;
pub(crate) use self::pattern::Pattern;
pub(crate) use self::requirement::{REQUIREMENTS, RequirementRow};
pub(crate) use self::script_file::ScriptFile;
pub(crate) use self::settings::{Filter, Settings};
pub(crate) use self::step::{Action, Calls, Reload, Step, Stop, WrittenStep};
pub use self::suite::{Case, Suite};
pub(crate) use self::tool_ref::{BUILTIN, ToolRef};
use crate::types::{
    AdapterChoice, Basis, Feature, Format, InputError, Pair, Role, Severity, Source,
};

/// The longest wait that a quick run, or a step of a search, has time for.
pub(crate) const QUICK_LIMIT: Duration = Duration::from_secs(15);

/// A scenario for a host or an agent. The harness plays the fake servers and the host's caller.
#[derive(Clone, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "HostScenario", title = "Host scenario")]
pub(crate) struct File {
    #[serde(serialize_with = "write_format")]
    #[schemars(with = "Format")]
    pub(crate) format: IgnoredAny,
    /// `agent` if only a model can see what the scenario is about. `server` and `bridge` make the
    /// file a dialogue. Default: `host`, which agents run too.
    #[serde(default)]
    pub(crate) role: Role,
    /// The rule that it tests, as one sentence.
    pub(crate) title: String,
    /// Why a subject ought to follow the rule.
    pub(crate) basis: Basis,
    /// The ids of the specification's requirements that it tests, from `touchstone requirements`.
    #[serde(default)]
    pub(crate) requirements: Many<String>,
    /// How much a failure matters. Default: the severity of its `cause` if that is a shipped one,
    /// and otherwise `major`.
    pub(crate) severity: Option<Severity>,
    /// What to change in a subject that fails: the id of a shipped cause, or a name of your own.
    /// Reports group failures by it. Default: the scenario's id.
    pub(crate) cause: Option<String>,
    /// The ids of shipped scenarios that are its preconditions. If the subject fails one, this
    /// scenario is blocked and is not run.
    #[serde(default)]
    pub(crate) relies_on: Many<String>,
    /// What it tests, if an adapter may decide that. It is `unsupported` for a subject that lists
    /// this under `adapter_decides`.
    pub(crate) judges: Option<AdapterChoice>,
    /// The features that a subject must claim. Those that `servers`, `settings`, `builtin_tools`
    /// and `steps` imply are added for you.
    #[serde(default)]
    pub(crate) needs: Many<Feature>,
    /// The transports to run on. Default: all on which every part of the scenario works.
    #[serde(default)]
    pub(crate) transports: Many<Transport>,
    /// The revisions to run in. Default: `2025-11-25` and `2026-07-28`, where every part of the
    /// scenario works.
    #[serde(default)]
    pub(crate) revisions: Many<Revision>,
    /// Combinations of transport and revision to leave out.
    #[serde(default)]
    pub(crate) except: Vec<Pair>,
    /// The fake servers, by their names in the host's config.
    #[schemars(with = "IndexMap<String, ServerScript>")]
    pub(crate) servers: IndexMap<String, Spanned<ServerScript>>,
    /// The host's config for each server, by the server's name.
    #[schemars(with = "Option<IndexMap<String, Settings>>")]
    pub(crate) settings: Option<Spanned<IndexMap<String, Settings>>>,
    /// Environment variables for the subject.
    #[serde(default)]
    pub(crate) environment: BTreeMap<String, String>,
    /// Puts spaces, `#` and `ë` into the name of the subject's home folder.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) odd_home: bool,
    /// The names of tools that the subject has of its own. Steps call them `builtin/NAME`.
    #[serde(default)]
    pub(crate) builtin_tools: Many<String>,
    /// Invariants that must hold throughout the run.
    #[serde(default)]
    pub(crate) always: Many<Invariant>,
    /// What the harness does and checks, in order. There must be a `control` step or an `answered`
    /// check, so that a host which does nothing cannot pass.
    #[schemars(with = "Vec<WrittenStep>")]
    pub(crate) steps: Spanned<Vec<Spanned<WrittenStep>>>,
}

fn write_format<S: serde::Serializer>(_: &IgnoredAny, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u8(1)
}

/// One rule, with what it needs of a subject and the steps that test it.
#[derive(Debug)]
pub(crate) struct Scenario {
    pub(crate) id: String,
    pub(crate) source: Source,
    /// Whether the source is a user's file and not a shipped one.
    pub(crate) from_disk: bool,
    pub(crate) role: Role,
    pub(crate) title: String,
    pub(crate) diagnosis: Diagnosis,
    /// The owners of the rules without which its story cannot be played.
    pub(crate) relies_on: Vec<String>,
    /// What it is about, if an adapter may decide that.
    pub(crate) judges: Option<AdapterChoice>,
    pub(crate) needs: BTreeSet<Feature>,
    /// The transports and revisions on which it runs.
    pub(crate) expansions: Vec<(Transport, Revision)>,
    pub(crate) body: Body,
}

/// What a scenario does, which depends on its role.
#[derive(Debug)]
pub(crate) enum Body {
    /// For a host or an agent. The harness plays its servers and its caller.
    Host(Arc<HostScenario>),
    /// For a server or a bridge. The harness plays its client.
    Dialogue(Dialogue),
}

/// What the steps of both kinds of scenario have in common.
pub(crate) struct StepFacts<'a> {
    pub(crate) location: Location,
    /// Inside `twice`, which time this is.
    pub(crate) round: Option<u8>,
    /// The first thing that it expects.
    pub(crate) expects: Option<&'a dyn Display>,
    pub(crate) basis: &'a Basis,
    pub(crate) requirements: &'a [String],
    pub(crate) cause: Option<&'a str>,
    pub(crate) relies_on: &'a [String],
}

impl Scenario {
    /// Reads and validates a file of either kind.
    pub(crate) fn parse(id: String, source: Source, from_disk: bool) -> Result<Self, InputError> {
        // Parsing is most of a command's start-up, and a separate pass for each header would double
        // it. So try the commonest kind of file first.
        let plain = source.begins_with_format().then(|| source.deserialize::<File>().ok());
        let file = match plain.flatten().filter(|file| file.role.is_host()) {
            Some(file) => file,
            None if source.header()?.is_some_and(|role| role != "host" && role != "agent") => {
                return dialogue::parse(id, source, from_disk);
            }
            None => source.deserialize()?,
        };
        Self::of_file(file, id, source, from_disk)
    }

    /// Validates a host scenario, which was read from `source` or built by `explore`.
    pub(crate) fn of_file(
        file: File,
        id: String,
        source: Source,
        from_disk: bool,
    ) -> Result<Self, InputError> {
        let steps =
            step::expand(&file.steps.value, None, (&file.basis, &file.requirements), &source)?;
        validate::validate(&file, &steps, &source)?;
        let expansions = expansion::expansions(&file, &steps, &source)?;

        let settings = file.settings.map(|settings| settings.value).unwrap_or_default();
        let mut needs = BTreeSet::from_iter(file.needs.0);
        needs.extend(settings.values().flat_map(Settings::features));
        needs.extend(steps.iter().flat_map(|step| step.action.requirements().1));
        needs.extend(file.servers.values().flat_map(|script| Feature::needed_by(&script.value)));
        needs.extend((!file.builtin_tools.is_empty()).then_some(Feature::BuiltinTools));
        Self {
            diagnosis: Diagnosis::of_scenario(&id, file.cause, file.severity),
            relies_on: file.relies_on.0,
            judges: file.judges,
            id,
            source,
            from_disk,
            role: file.role,
            title: file.title.trim().to_owned(),
            needs,
            expansions,
            body: Body::Host(Arc::new(HostScenario {
                servers: file
                    .servers
                    .into_iter()
                    .map(|(name, script)| (name, script.value))
                    .collect(),
                settings,
                environment: file.environment,
                odd_home: file.odd_home,
                builtin_tools: file.builtin_tools.0,
                always: file.always.0,
                steps,
            })),
        }
        .with_names_checked()
    }

    fn with_names_checked(self) -> Result<Self, InputError> {
        owners::validate(&self.relies_on, None, Location::UNKNOWN, &self.source)?;
        for step in (0..self.step_count()).map(|index| self.step(index)) {
            owners::validate(step.relies_on, step.cause, step.location, &self.source)?;
        }
        // Reading all the requirements would slow every start, and a test checks the shipped files.
        if self.from_disk {
            self.validate_requirements()?;
        }
        Ok(self)
    }

    /// Whether it is a shipped scenario, and not just one with the same id.
    pub(crate) fn is_shipped(&self) -> bool {
        suite::shipped_text(&self.id) == Some(&self.source.text)
    }

    pub(crate) fn is_core(&self) -> bool {
        CORE.scenarios.contains(&self.id) && self.is_shipped()
    }

    /// The word that names it on a command line.
    pub(crate) fn reference(&self) -> &str {
        if self.from_disk { &self.source.name } else { &self.id }
    }

    /// The part of its id before the slash.
    pub(crate) fn area(&self) -> &str {
        suite::area_of(&self.id)
    }

    pub(crate) fn transports(&self) -> BTreeSet<Transport> {
        self.expansions.iter().map(|(transport, _)| *transport).collect()
    }

    pub(crate) fn revisions(&self) -> BTreeSet<Revision> {
        self.expansions.iter().map(|(_, revision)| *revision).collect()
    }

    /// The bases of its expectations in any expansion, each once.
    pub(crate) fn bases(&self) -> Vec<Basis> {
        self.bases_on(&self.expansions)
    }

    fn bases_on(&self, expansions: &[(Transport, Revision)]) -> Vec<Basis> {
        let steps = (0..self.step_count()).map(|index| self.step(index));
        let mut written =
            Vec::from_iter(steps.filter(|it| it.expects.is_some()).map(|it| it.basis));
        if let Body::Host(host) = &self.body {
            written.extend(host.always.iter().map(|invariant| invariant.basis()));
        }
        written.dedup();
        let mut all = Vec::new();
        for basis in written.iter().flat_map(|it| expansions.iter().map(|on| it.on(on.0, on.1))) {
            if !all.contains(&basis) {
                all.push(basis);
            }
        }
        all
    }

    pub(crate) fn step_count(&self) -> usize {
        match &self.body {
            Body::Host(host) => host.steps.len(),
            Body::Dialogue(dialogue) => dialogue.steps.len(),
        }
    }

    pub(crate) fn step(&self, index: usize) -> StepFacts<'_> {
        match &self.body {
            Body::Host(host) => {
                let step = &host.steps[index];
                StepFacts {
                    location: step.location,
                    round: step.round,
                    expects: step.expect.first().map(|it| it as _),
                    basis: &step.basis,
                    requirements: &step.requirements,
                    cause: step.cause.as_deref(),
                    relies_on: &step.relies_on,
                }
            }
            Body::Dialogue(dialogue) => {
                let step = &dialogue.steps[index];
                StepFacts {
                    location: step.location,
                    round: None,
                    expects: step.expect.first().map(|it| it as _),
                    basis: &step.basis,
                    requirements: &step.requirements,
                    cause: step.cause.as_deref(),
                    relies_on: &[],
                }
            }
        }
    }

    /// A step's line and, inside `twice`, its round.
    pub(crate) fn place_of(&self, step: usize) -> (u64, Option<u8>) {
        (self.step(step).location.line(), self.step(step).round)
    }

    /// For a failure of the step's expectations.
    pub(crate) fn diagnosis_of(&self, step: usize) -> Diagnosis {
        self.step(step).cause.map_or_else(|| self.diagnosis.clone(), Diagnosis::of)
    }
}

/// The listed values, or the default one alone.
pub(crate) fn or_default<T: Copy + Ord + Default>(values: Many<T>) -> BTreeSet<T> {
    expansion::named_or(&values, &[T::default()])
}

#[cfg(test)]
impl Scenario {
    /// A host scenario with the usual heading, and then `text`.
    pub(crate) fn of_text(text: &str) -> Self {
        let text = format!("format: 1\ntitle: T\nbasis: {{resilience: H}}\n{text}");
        Self::parse("my/rule".to_owned(), Source { name: String::new(), text }, false).unwrap()
    }

    pub(crate) fn into_host(self) -> Arc<HostScenario> {
        let Body::Host(host) = self.body else { panic!("{} is a dialogue", self.id) };
        host
    }
}
