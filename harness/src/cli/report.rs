//! `touchstone report`: reads stored JSON reports, and merges, renders or compares them.

use std::io;
use std::path::PathBuf;

use super::{print_err, print_out};
use crate::report::format::changes::Changes;
use crate::report::format::{badge, html, json, markdown};
use crate::report::{Matrix, Merged, Report, check_outputs, merge, save};
use crate::types::InputError;
use crate::types::text::sanitize;

const WORSE: u8 = 1;
const INCOMPLETE: u8 = 3;

#[derive(clap::Args)]
#[command(after_help = "\
Exit status:
  0  done, whatever the verdicts in the reports
  1  with --changes: something got worse
  2  bad usage or input, or merged shards in which everything is unsupported
  3  shards are missing or, with --changes, the runs have no result in common

Examples:
  touchstone report hermes.json --html hermes.html
  touchstone report hermes.json codex.json --markdown matrix.md
  touchstone report hermes.json --badge core.svg
  touchstone report shard-*.json --json merged.json
  touchstone report --changes old.json new.json")]
pub(super) struct Arguments {
    /// Reports that `certify --json` wrote. The shards of a run are merged
    #[arg(value_name = "REPORT", required = true)]
    reports: Vec<PathBuf>,
    /// Write a page: the results and diagrams of one run, or the matrix of several
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write Markdown: the answer of one run, or the matrix of several [default: stdout, if no other file is written]
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Write only the top of the matrix, as Markdown: each run's core score and gravest causes
    #[arg(long, value_name = "FILE")]
    headline: Option<PathBuf>,
    /// Write the merged report of one run
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write an SVG badge with the core score of one run
    #[arg(long, value_name = "FILE")]
    badge: Option<PathBuf>,
    /// Say what changed from the first report to the second
    #[arg(long, conflicts_with_all = ["html", "markdown", "headline", "json", "badge"])]
    changes: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<u8, InputError> {
    if arguments.changes {
        return compare(&arguments.reports);
    }
    let files = arguments.reports.iter().map(|path| Ok((path, Report::read(path)?)));
    let Merged { runs, from_shards } = merge(files.collect::<Result<_, InputError>>()?)?;
    if (arguments.json.is_some() || arguments.badge.is_some()) && runs.len() > 1 {
        let flag = if arguments.json.is_some() { "--json" } else { "--badge" };
        return Err(InputError::new(format!(
            "{flag} writes one run, and these reports are of {} different runs",
            runs.len()
        ))
        .with_help("only the shards of one `certify --shard I/N` run can be merged"));
    }
    write(arguments, &runs).map_err(InputError::new)?;
    // `certify` has already given this error for a whole run, but cannot give it for a shard.
    if let Some(error) = from_shards.iter().find_map(|index| runs[*index].nothing_judged()) {
        return Err(error);
    }
    Ok(if runs.iter().any(|run| run.missing_shards().is_some()) { INCOMPLETE } else { 0 })
}

fn write(arguments: &Arguments, runs: &[Report]) -> io::Result<()> {
    let Arguments { reports, html, markdown, headline, json, badge, .. } = arguments;
    check_outputs([html, markdown, headline, json, badge].into_iter().flatten(), reports)?;
    let matrix = Matrix::of(runs);
    for warning in &matrix.warnings {
        print_err(format!("Warning: {}", sanitize(warning)));
    }
    if let (Some(path), [run]) = (json, runs) {
        save(path, &json::render(run)?)?;
    }
    if let (Some(path), [run]) = (badge, runs) {
        save(path, &badge::render(run)?)?;
    }
    if let Some(path) = headline {
        save(path, &markdown::render_headline(runs))?;
    }
    match (html, runs) {
        (Some(path), [run]) => save(path, &html::render(run)?)?,
        (Some(path), _) => save(path, &html::render_matrix(&matrix)?)?,
        (None, _) => {}
    }
    match markdown {
        Some(path) => save(path, &markdown::render(runs))?,
        None if [html, headline, json, badge].iter().all(|it| it.is_none()) => {
            print_out(markdown::render(runs).trim_end())
        }
        None => {}
    }
    Ok(())
}

fn compare(paths: &[PathBuf]) -> Result<u8, InputError> {
    let [old, new] = paths else {
        return Err(InputError::new("--changes takes two reports: the old one, then the new one")
            .with_help("merge the shards of a run first, with --json"));
    };
    let (old, new) = (Report::read(old)?, Report::read(new)?);
    let changes = Changes::between(&old, &new);
    print_out(&changes);
    Ok(match (changes.is_worse(), changes.is_incomplete()) {
        (true, _) => WORSE,
        (false, true) => INCOMPLETE,
        (false, false) => 0,
    })
}
