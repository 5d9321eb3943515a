//! What `touchstone explore` prints for a subject that is a server.

use std::path::Path;

use super::Progress;
use crate::cli::{INTERRUPTED, print_err, print_out};
use crate::explore::{FindStatus, Search, SearchEvent, ServerEvent, ServerFind};
use crate::report::{BOLD, render_evidence, save};
use crate::types::InputError;
use crate::types::text::{counted, sanitize};

const MAX_UNCONFIRMED_SHOWN: usize = 3;

pub(super) async fn explore(search: &Search<'_>, mut progress: Progress) -> Result<u8, InputError> {
    let (runner, targets) = (&search.runner.inner, search.targets().await?);
    let (name, calls) = (sanitize(&runner.subject.name), counted(search.cases as usize, "call"));
    progress.say(format!("Exploring {name}: {calls}, with --seed {}", search.seed));
    for plan in targets.iter().take(1).flat_map(|target| target.plans()) {
        progress.say(format!("  {}", sanitize(&plan)));
    }
    let mut results = 0;
    let show = |event: ServerEvent<'_>| {
        results += usize::from(matches!(event, ServerEvent::Passed { has_result: true }));
        progress.show_call(event);
    };
    let find = search.run_on_server(&targets, show).await?;
    progress.bar.finish_and_clear();
    match find {
        Some(find) => progress.present_call(&find, search.seed),
        None if runner.interrupt.is_cancelled() => {
            print_err(format!("Interrupted after {}.", counted(progress.passed, "call")));
            Ok(INTERRUPTED)
        }
        None => {
            let status = progress.summarize("call");
            print_out(match results {
                0 => "None got a result. If the tool needs a real value, give it: --tool 'NAME={...}'".to_owned(),
                _ => format!("{results} of them got a result that was no error."),
            });
            Ok(status)
        }
    }
}

impl Progress {
    fn show_call(&mut self, event: ServerEvent<'_>) {
        match event {
            ServerEvent::Passed { .. } => {
                self.bar.inc(1);
                self.passed += 1;
            }
            ServerEvent::Inconclusive(result) => self.show(&SearchEvent::Ran(result)),
            ServerEvent::Failed { number, tool, rule } => {
                let (elapsed, tool) = (self.start.elapsed(), sanitize(tool));
                self.say(format!(
                    "After {elapsed:.1?}, call {number} ({tool}) breaks the rule `{rule}`."
                ));
            }
            ServerEvent::Shrunk { bytes } => {
                self.bar.set_message(format!("shrunk to {bytes} bytes"))
            }
            ServerEvent::Unconfirmed { number, call, happened } => {
                self.bar.inc(1);
                self.unconfirmed += 1;
                if self.unconfirmed <= MAX_UNCONFIRMED_SHOWN {
                    let (call, happened) = (sanitize(&call), sanitize(happened));
                    self.say(format!(
                        "At call {number}, {happened}. It did not recur on a fresh process, so earlier calls may have a part in it: {call}"
                    ));
                }
            }
            ServerEvent::Lost(result) => {
                self.inconclusive += 1;
                self.say(render_evidence(result, self.shows_history));
                self.say("The server did not answer before a call. It is not restarted, so the search stops here.".to_owned());
            }
        }
    }

    fn present_call(&self, find: &ServerFind, seed: u64) -> Result<u8, InputError> {
        let ServerFind { result, call, input_fault, files, status } = find;
        print_out(format!("\n{}", render_evidence(result, self.shows_history)));
        let input =
            input_fault.iter().map(|fault| ("", format!("Its inputSchema forbids this: {fault}")));
        let rest = [("Seed", seed.to_string()), ("Rerun", result.rerun.clone())];
        for (label, text) in [("Call", call.clone())].into_iter().chain(input).chain(rest) {
            print_out(format!("  {BOLD}{label:<10}{BOLD:#}{}", sanitize(&text)));
        }
        for file in files {
            save(Path::new(&file.name), &file.text).map_err(InputError::new)?;
        }
        let how = match status {
            FindStatus::Confirmed => "Shrunk, and confirmed by a rerun",
            FindStatus::NotReplayed => {
                "Shrunk, but its file did not fail again, so use the seed to repeat it"
            }
            FindStatus::Lost => {
                "The server is not restarted, so the search stops at this loss, which is neither shrunk nor confirmed"
            }
            FindStatus::Interrupted => "Interrupted. This is the smallest so far",
        };
        let (elapsed, file) = (self.start.elapsed(), sanitize(&files[0].name));
        print_out(format!("\n{how}, after {elapsed:.1?} in all: {file}"));
        Ok(if *status == FindStatus::Interrupted { INTERRUPTED } else { 1 })
    }
}
