//! The scenario file as typed values, checked when it is read, and the [`Suite`] that holds them.
//!
//! A [`Scenario`] states one rule. Its [`Body`] is a [`HostScenario`], in which fake servers
//! misbehave, or a [`Dialogue`] with a subject that is a server. `run` plays the body, and `judge`
//! evaluates its checks.

mod check;
mod count;
pub(crate) mod dialogue;
mod expansion;
mod host;
mod invariant;
mod pattern;
mod settings;
mod step;
pub(crate) mod suite;
mod tool_ref;
mod validate;
mod waits;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;
use touchstone_fixtures::script::ServerScript;
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::{Revision, Transport};

pub(crate) use self::check::{Check, Reads, StopMethod};
pub(crate) use self::count::{Count, Tally};
use self::dialogue::Dialogue;
pub(crate) use self::expansion::{Pair, REVISIONS};
pub(crate) use self::host::HostScenario;
pub(crate) use self::invariant::Invariant;
pub(crate) use self::pattern::Pattern;
pub(crate) use self::settings::{Filter, Settings};
pub(crate) use self::step::{Action, Calls, Reload, Step, Stop, WrittenStep};
pub use self::suite::{Case, Suite};
pub(crate) use self::tool_ref::{BUILTIN, ToolRef};
use crate::types::{Basis, Feature, Format, InputError, Role, Source};

/// The longest wait that a quick run, or a step of a search, has time for.
pub(crate) const QUICK_LIMIT: Duration = Duration::from_secs(15);

// A host scenario as its file has it. A doc comment here would become part of the JSON Schema.
#[derive(Clone, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "HostScenario")]
pub(crate) struct File {
    #[serde(serialize_with = "write_format")]
    #[schemars(with = "Format")]
    pub(crate) format: IgnoredAny,
    #[serde(default)]
    pub(crate) role: Role,
    pub(crate) title: String,
    pub(crate) basis: Basis,
    #[serde(default)]
    pub(crate) needs: Many<Feature>,
    #[serde(default)]
    pub(crate) transports: Many<Transport>,
    #[serde(default)]
    pub(crate) revisions: Many<Revision>,
    #[serde(default)]
    pub(crate) except: Vec<expansion::Pair>,
    #[schemars(with = "IndexMap<String, ServerScript>")]
    pub(crate) servers: IndexMap<String, Spanned<ServerScript>>,
    #[schemars(with = "Option<IndexMap<String, Settings>>")]
    pub(crate) settings: Option<Spanned<IndexMap<String, Settings>>>,
    #[serde(default)]
    pub(crate) environment: BTreeMap<String, String>,
    #[serde(default)]
    pub(crate) builtin_tools: Many<String>,
    #[serde(default)]
    pub(crate) always: Many<Invariant>,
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
        let steps = step::expand(&file.steps.value, None, &file.basis, &source)?;
        validate::validate(&file, &steps, &source)?;
        let expansions = expansion::expansions(&file, &steps, &source)?;

        let settings = file.settings.map(|settings| settings.value).unwrap_or_default();
        let mut needs = BTreeSet::from_iter(file.needs.0);
        needs.extend(settings.values().flat_map(Settings::features));
        needs.extend(steps.iter().flat_map(|step| step.action.requirements().1));
        needs.extend(file.servers.values().flat_map(|script| Feature::needed_by(&script.value)));
        needs.extend((!file.builtin_tools.is_empty()).then_some(Feature::BuiltinTools));
        Ok(Self {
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
                builtin_tools: file.builtin_tools.0,
                always: file.always.0,
                steps,
            })),
        })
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

    /// The bases of its expectations, each once.
    pub(crate) fn bases(&self) -> Vec<&Basis> {
        let all: Vec<&Basis> = match &self.body {
            Body::Host(host) => {
                let judged = host.steps.iter().filter(|step| !step.expect.is_empty());
                let of_run = host.always.iter().map(|invariant| invariant.basis());
                judged.map(|step| &step.basis).chain(of_run).collect()
            }
            Body::Dialogue(dialogue) => {
                let judged = dialogue.steps.iter().filter(|step| !step.expect.is_empty());
                judged.map(|step| &step.basis).collect()
            }
        };
        let is_first = |(at, basis): &(usize, &&Basis)| !all[..*at].contains(basis);
        all.iter().enumerate().filter(is_first).map(|(_, basis)| *basis).collect()
    }

    pub(crate) fn step_count(&self) -> usize {
        match &self.body {
            Body::Host(host) => host.steps.len(),
            Body::Dialogue(dialogue) => dialogue.steps.len(),
        }
    }

    /// A step's line and, inside `twice`, its round.
    pub(crate) fn place_of(&self, step: usize) -> (u64, Option<u8>) {
        match &self.body {
            Body::Host(host) => (host.steps[step].location.line(), host.steps[step].round),
            Body::Dialogue(dialogue) => (dialogue.steps[step].location.line(), None),
        }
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
