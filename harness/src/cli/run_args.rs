//! What is run against whom: the arguments that `touchstone certify` shares with its named tests.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::{env, io};

use tokio::runtime::Runtime;

use super::filter_args::FilterArgs;
use super::network_args::NetworkArgs;
use super::subject_args::{SubjectArgs, of_its_role};
use crate::report::baseline::Baseline;
use crate::run::Runner;
use crate::scenario::Suite;
use crate::types::{InputError, Profile, Role};

#[derive(clap::Args)]
pub(super) struct RunArgs {
    /// Ids, areas or globs such as 'crash/*', or scenario files and folders [default: all]
    #[arg(value_name = "GLOB")]
    patterns: Vec<String>,
    #[command(flatten)]
    choice: SubjectArgs,
    /// Judge on spec, hermes, resilience, several joined by commas, or all [default: the subject's]
    #[arg(long, value_name = "P")]
    profile: Option<Profile>,
    #[command(flatten)]
    pub(super) narrowing: FilterArgs,
    /// A file of known failures
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
    /// How many scenarios run at once [default: 64, or 24 for an agent]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    network: NetworkArgs,
}

pub(super) struct Prepared {
    pub(super) runner: Runner,
    pub(super) shipped: Suite,
    /// The scenarios of the subject's role that the patterns chose.
    pub(super) selected: Suite,
    pub(super) baseline: Baseline,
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
        let shipped = Suite::shipped()?;
        let selected = shipped.select(&self.patterns)?;
        let mut subject = self.choice.subject(&selected)?;
        let selected = of_its_role(&selected, &subject, !self.patterns.is_empty())?;
        let (has_no_file, media) = (!self.choice.command.is_empty(), &self.narrowing.media);
        if has_no_file {
            media.apply_to(&mut subject);
        }
        let load = |path: &PathBuf| Baseline::load(path, &subject.name, [&shipped, &selected]);
        let baseline = self.baseline.as_ref().map(load).transpose()?.unwrap_or_default();
        let mut runner = Runner::new(subject, env::current_exe().map_err(InputError::new)?)?;
        if let Some(profile) = &self.profile {
            runner.profile = profile.clone();
        }
        let runtime = Runtime::new().map_err(InputError::new)?;
        runtime.block_on(async { before_launch(&runner) }).map_err(InputError::new)?;
        if has_no_file && !runner.subject.role.is_host() && media.revision.is_empty() {
            runtime.block_on(runner.find_eras())?;
        }
        // Each copy of an agent takes hundreds of megabytes.
        let usual_jobs = if runner.subject.role == Role::Agent { 24 } else { 64 };
        let jobs = self.jobs.map_or(usual_jobs, NonZeroUsize::get);
        Ok(Prepared { runner, shipped, selected, baseline, runtime, jobs })
    }
}
