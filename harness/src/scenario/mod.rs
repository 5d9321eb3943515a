//! The scenario file: a rule, the servers that test it, and the story of the test.

mod check;
mod count;
pub(crate) mod dialogue;
mod expansion;
mod invariant;
mod pattern;
mod recurring;
mod settings;
mod step;
pub(crate) mod suite;
mod validate;
mod waits;
mod wording;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_saphyr::Spanned;
use touchstone_fixtures::Revision;
use touchstone_fixtures::Transport;
use touchstone_fixtures::script::{self, ServerScript};
use touchstone_fixtures::shorthand::Many;
use touchstone_fixtures::tracer::Marker;

pub(crate) use self::check::{BUILTIN, Check, Reads, StopSign, ToolRef};
pub(crate) use self::count::{Count, Tally};
use self::dialogue::Dialogue;
pub(crate) use self::expansion::{Pair, REVISIONS};
pub(crate) use self::invariant::Invariant;
pub(crate) use self::pattern::Pattern;
pub(crate) use self::settings::Settings;
pub(crate) use self::step::{Action, Calls, Reload, Step, Stop};
pub use self::suite::{Case, Suite};
use crate::types::{Basis, Role};
use crate::types::{Feature, Format, InputError, Source};

/// The longest wait that a quick run, or a step of a search, has time for.
pub(crate) const QUICK_LIMIT: Duration = Duration::from_secs(15);
/// A reply of so many MiB takes a sound subject a good part of a deadline.
const HEAVY_REPLY: u8 = 16;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "HostScenario")]
pub(crate) struct File {
    #[serde(rename = "format")]
    #[schemars(with = "Format")]
    _format: IgnoredAny,
    #[serde(default)]
    role: Role,
    title: String,
    basis: Basis,
    #[serde(default)]
    needs: Many<Feature>,
    #[serde(default)]
    transports: Many<Transport>,
    #[serde(default)]
    revisions: Many<Revision>,
    #[serde(default)]
    except: Vec<expansion::Pair>,
    #[schemars(with = "IndexMap<String, ServerScript>")]
    servers: IndexMap<String, Spanned<ServerScript>>,
    #[schemars(with = "Option<IndexMap<String, Settings>>")]
    settings: Option<Spanned<IndexMap<String, Settings>>>,
    #[serde(default)]
    environment: BTreeMap<String, String>,
    #[serde(default)]
    builtin_tools: Many<String>,
    #[serde(default)]
    always: Many<Invariant>,
    #[schemars(with = "Vec<step::Written>")]
    steps: Spanned<Vec<Spanned<step::Written>>>,
}

#[derive(Debug)]
pub(crate) struct Scenario {
    pub(crate) id: String,
    pub(crate) source: Source,
    /// Whether the source is a user's file and not a shipped one.
    pub(crate) from_disk: bool,
    pub(crate) role: Role,
    pub(crate) title: String,
    pub(crate) needs: BTreeSet<Feature>,
    pub(crate) expansions: Vec<(Transport, Revision)>,
    pub(crate) servers: IndexMap<String, ServerScript>,
    pub(crate) settings: IndexMap<String, Settings>,
    /// Added to the subject's environment.
    pub(crate) environment: BTreeMap<String, String>,
    /// Tools that the subject has before it discovers any.
    pub(crate) builtin_tools: Vec<String>,
    pub(crate) always: Vec<Invariant>,
    pub(crate) steps: Vec<Step>,
    /// For a server or a bridge, this is the story, and there are no fake servers or `steps`.
    pub(crate) dialogue: Option<Dialogue>,
}

impl Scenario {
    pub(crate) fn parse(id: String, source: Source, from_disk: bool) -> Result<Self, InputError> {
        // Every command reads all shipped scenarios, and reading each header apart doubles that.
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

    fn of_file(
        file: File,
        id: String,
        source: Source,
        from_disk: bool,
    ) -> Result<Self, InputError> {
        let steps = step::expand(&file.steps.value, None, &file.basis, &source)?;
        validate::validate(&file, &steps, &source)?;
        let expansions = expansion::expansions(&file, &steps, &source)?;

        let settings = file.settings.map(|settings| settings.value).unwrap_or_default();
        let mut needs: BTreeSet<Feature> = file
            .needs
            .0
            .into_iter()
            .chain(settings.values().flat_map(Settings::features))
            .collect();
        for step in &steps {
            if let Action::Reload(reload) = &step.action {
                needs.extend(
                    reload.settings.values().flat_map(Settings::features).chain([Feature::Reload]),
                );
            }
        }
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
            servers: file.servers.into_iter().map(|(name, script)| (name, script.value)).collect(),
            settings,
            environment: file.environment,
            builtin_tools: file.builtin_tools.0,
            always: file.always.0,
            steps,
            dialogue: None,
        })
    }

    pub(crate) fn area(&self) -> &str {
        self.id.split('/').next().unwrap_or_default()
    }

    pub(crate) fn transports(&self) -> BTreeSet<Transport> {
        self.expansions.iter().map(|(transport, _)| *transport).collect()
    }

    pub(crate) fn revisions(&self) -> BTreeSet<Revision> {
        self.expansions.iter().map(|(_, revision)| *revision).collect()
    }

    /// The bases of its expectations, each once.
    pub(crate) fn bases(&self) -> Vec<&Basis> {
        let mut bases = Vec::new();
        let of_host = self.steps.iter().map(|step| (&step.basis, step.expect.len()));
        let of_server = self.turns().iter().map(|step| (&step.basis, step.expect.len()));
        let of_run = self.always.iter().map(|invariant| (invariant.basis(), 1));
        for (basis, expectations) in of_host.chain(of_server).chain(of_run) {
            if expectations > 0 && !bases.contains(&basis) {
                bases.push(basis);
            }
        }
        bases
    }

    /// The steps of its dialogue, if it has one.
    pub(crate) fn turns(&self) -> &[dialogue::Step] {
        self.dialogue.as_ref().map_or(&[], |dialogue| &dialogue.steps)
    }

    /// A step's line and, inside `twice`, its round.
    pub(crate) fn place_of(&self, step: usize) -> (u64, Option<u8>) {
        match &self.dialogue {
            Some(dialogue) => (dialogue.steps[step].location.line(), None),
            None => (self.steps[step].location.line(), self.steps[step].round),
        }
    }

    /// Whether the harness must call, list or end the input while a call is under way. A model
    /// cannot, since it hears from its agent only when all its calls have ended.
    pub(crate) fn acts_during_a_call(&self) -> bool {
        let mut under_way: Vec<Option<&String>> = Vec::new();
        self.steps.iter().any(|step| {
            let was_busy = !under_way.is_empty();
            let acts = match &step.action {
                Action::Call(calls) => {
                    under_way.extend(calls.background.then_some(step.label.as_ref()));
                    was_busy || calls.second_host
                }
                Action::Join(label) => {
                    under_way.retain(|other| *other != Some(label));
                    false
                }
                Action::Stop(Stop::Eof) => was_busy,
                _ => false,
            };
            acts || !under_way.is_empty() && step.checks().any(|it| it.reads(Reads::Listing))
        })
    }

    /// Whether its subject has much to compute after it has started. In most it only waits.
    pub(crate) fn keeps_a_core_busy(&self) -> bool {
        let rules = self.servers.values().flat_map(|server| &server.script);
        let actions = rules.flat_map(|rule| rule.actions.iter());
        actions
            .flat_map(script::Action::leaves)
            .any(|action| matches!(action, script::Action::LargeReply(HEAVY_REPLY..)))
    }

    /// Whether any check looks at an offered tool's schema.
    pub(crate) fn reads_schemas(&self) -> bool {
        self.steps.iter().flat_map(Step::checks).flat_map(Check::leaves).any(|check| {
            matches!(check, Check::UpToDate(_) | Check::Schema { .. } | Check::ProviderAccepts)
        })
    }

    /// The latest step with this label, up to and including `step`.
    pub(crate) fn labelled(&self, label: &str, step: usize) -> Option<usize> {
        self.steps
            .iter()
            .take(step + 1)
            .rposition(|earlier| earlier.label.as_deref() == Some(label))
    }

    /// The marker of the nth built-in tool. They count as one more server.
    pub(crate) fn builtin_marker(&self, tool: usize) -> Marker {
        Marker { server: self.servers.len(), tool }
    }

    pub(crate) fn tool_at(&self, marker: Marker) -> Option<ToolRef> {
        let (server, tool) = match self.servers.get_index(marker.server) {
            Some((server, script)) => (server.as_str(), &script.tools.get(marker.tool)?.name),
            None => (BUILTIN, self.builtin_tools.get(marker.tool)?),
        };
        Some(ToolRef { server: server.to_owned(), tool: tool.clone() })
    }
}

/// The listed values, or the default one alone.
pub(crate) fn or_default<T: Ord + Default>(values: Many<T>) -> BTreeSet<T> {
    if values.is_empty() { BTreeSet::from([T::default()]) } else { values.0.into_iter().collect() }
}
