//! The flags that `touchstone certify` shares with `certify_as_tests`: the subject, the scenarios
//! and the baseline. [`RunArgs::prepare`] turns them into all that a run needs.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::{env, io};

use tokio::runtime::Runtime;

use super::filter_args::FilterArgs;
use super::network_args::NetworkArgs;
use super::subject_args::{SubjectArgs, scenarios_for};
use crate::report::{Baseline, Plan};
use crate::run::Runner;
use crate::scenario::Suite;
use crate::subject::refuse_url;
use crate::types::{InputError, Profile, Role};

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// Ids, areas or globs such as 'crash/*', or scenario files and folders [default: all]
    #[arg(value_name = "GLOB")]
    patterns: Vec<String>,
    #[command(flatten)]
    subject: SubjectArgs,
    /// Judge on spec, hermes, resilience, several joined by commas, or all; or run the core list [default: the subject's]
    #[arg(long, value_name = "P")]
    profile: Option<Profile>,
    /// Let advice count as any other failure does
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    filters: FilterArgs,
    /// A file of known failures
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// How many scenarios run at once [default: 64, 24 for an agent, or 2 at a --url]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    network: NetworkArgs,
}

pub(super) struct Prepared {
    pub(super) runner: Runner,
    pub(super) plan: Plan,
    pub(super) baseline: Baseline,
    /// The files that the run reads, which no report may overwrite.
    pub(super) inputs: Vec<PathBuf>,
    pub(super) runtime: Runtime,
    pub(super) jobs: usize,
}

impl RunArgs {
    /// `before_launch` is called in the runtime, before the subject is first started.
    pub(super) fn prepare(
        &self,
        before_launch: impl FnOnce(&Runner) -> io::Result<()>,
    ) -> Result<Prepared, InputError> {
        self.network.confine()?;
        self.patterns.iter().try_for_each(|it| refuse_url(it, "a scenario", "--server --url"))?;
        let selected = Suite::select_shipped(&self.patterns)?;
        let mut subject = self.subject.load(&selected)?;
        let selected = scenarios_for(&selected, &subject, !self.patterns.is_empty())?;
        let (has_no_file, protocol) = (self.subject.has_no_file(), &self.filters.protocol);
        if has_no_file {
            protocol.apply_to(&mut subject);
        }
        let load = |path: &PathBuf| Baseline::load(path, &subject.name, &selected);
        let baseline = self.baseline.as_ref().map(load).transpose()?.unwrap_or_default();
        let mut runner = Runner::new(subject, env::current_exe().map_err(InputError::new)?)?;
        if let Some(profile) = &self.profile {
            runner.profile = profile.clone();
        }
        let runtime = Runtime::new().map_err(InputError::new)?;
        runtime.block_on(async { before_launch(&runner) }).map_err(InputError::new)?;
        if has_no_file && !runner.subject.role.is_host() && protocol.revision.is_empty() {
            runtime.block_on(runner.find_eras())?;
        }
        let default_jobs = match runner.subject.role {
            // It may be someone's real server.
            _ if runner.subject.is_running() => 2,
            // Each copy of an agent takes hundreds of megabytes.
            Role::Agent => 24,
            Role::Host | Role::Server | Role::Bridge => 64,
        };
        let jobs = self.jobs.map_or(default_jobs, NonZeroUsize::get);
        let plan = self.filters.plan(&runner, &selected, &baseline, self.strict)?;
        let own_files = selected.scenarios().filter(|scenario| scenario.from_disk);
        let mut inputs = Vec::from_iter(own_files.map(|it| PathBuf::from(&it.source.name)));
        inputs.extend(runner.subject.files_named());
        inputs.extend(self.baseline.clone());
        Ok(Prepared { runner, plan, baseline, inputs, runtime, jobs })
    }
}
