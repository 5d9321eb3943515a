//! The search for arguments that kill or hang a server, or that get a broken reply.
//!
//! `tool` and `arguments` draw the calls, and a `session` makes many in one process. One that goes
//! wrong there is repeated as a `trial`, shrunk, and confirmed by a run of the file that is saved.

mod arguments;
mod find;
mod session;
#[cfg(test)]
mod tests;
mod tool;
mod trial;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::{Value, json};
use touchstone_fixtures::{Revision, Transport};
use touchstone_support::suggest;

pub(crate) use self::find::{FindStatus, ServerFind};
use self::session::Session;
use self::tool::Tool;
use self::trial::{Trial, reply_in};
use super::runner::Run;
use super::values::Draw;
use super::{RERUNS, Rule, Search};
use crate::run::CaseResult;
use crate::subject::{NamedTool, Redactor};
use crate::types::text::sanitize;
use crate::types::{InputError, Verdict};

/// Calls to one process. Its history is kept in memory.
const MAX_BATCH: u64 = 250;

/// The named tools, as the server lists them in one revision.
pub(crate) struct Target {
    transport: Transport,
    revision: Revision,
    tools: Vec<Arc<Tool>>,
}

/// The progress of a search.
pub(crate) enum ServerEvent<'a> {
    /// A call broke no rule.
    Passed {
        has_result: bool,
    },
    Inconclusive(&'a CaseResult),
    Failed {
        number: u64,
        tool: &'a str,
        rule: Rule,
    },
    Shrunk {
        bytes: usize,
    },
    /// The failure did not recur on a fresh process, and the search goes on.
    Unconfirmed {
        number: u64,
        call: String,
        happened: &'a str,
    },
    /// A server that is running already cannot be reached any more.
    Lost(&'a CaseResult),
}

impl Target {
    /// For each tool, which arguments are generated.
    pub(crate) fn plans(&self) -> impl Iterator<Item = String> {
        self.tools.iter().map(|tool| tool.plan())
    }
}

impl Search<'_> {
    /// Refuses a tool that the server does not list, before any is called.
    pub(crate) async fn targets(&self) -> Result<Vec<Target>, InputError> {
        let (runner, mut targets) = (&self.runner.inner, Vec::new());
        let name = &runner.subject.name;
        for &(transport, revision) in self.pairs {
            let listed = Session::with(runner, revision, async |it| it.list_tools().await).await?;
            let Some(listed) = listed.flatten() else {
                if runner.interrupt.is_cancelled() {
                    break;
                }
                return Err(InputError::new(format!(
                    "{name} does not list its tools in {revision}"
                )));
            };
            let tool = |named: &NamedTool| {
                let definition =
                    listed.iter().find(|it| it["name"] == named.name).ok_or_else(|| {
                        let names = listed.iter().filter_map(|it| it["name"].as_str());
                        InputError::new(format!("{name} lists no tool named `{}`", named.name))
                            .with_help(sanitize(&suggest::hint(&named.name, names)))
                    })?;
                Ok(Arc::new(Tool::new(named, definition)))
            };
            let tools = runner.subject.tools.iter().map(tool).collect::<Result<_, InputError>>()?;
            targets.push(Target { transport, revision, tools });
        }
        Ok(targets)
    }

    /// Stops at the first failure that recurs. The targets take turns, a batch at a time.
    pub(crate) async fn run_on_server(
        &self,
        targets: &[Target],
        mut notify: impl FnMut(ServerEvent<'_>),
    ) -> Result<Option<ServerFind>, InputError> {
        let (runner, mut next) = (&self.runner.inner, 1);
        let batch = self.cases.div_ceil(targets.len().max(1) as u64).min(MAX_BATCH);
        for target in targets.iter().cycle() {
            if next > self.cases || runner.interrupt.is_cancelled() {
                break;
            }
            let numbers = next..=self.cases.min(next.saturating_add(batch - 1));
            next = numbers.end() + 1;
            if runner.subject.is_running() {
                for number in numbers.take_while(|_| !runner.interrupt.is_cancelled()) {
                    let trial = self.trial(target, number);
                    let result = trial.run(Arc::new(runner.branch()), false).await?;
                    match (trial.broken_rule(&result, self.rules), reply_in(&result)) {
                        _ if runner.interrupt.is_cancelled() => {}
                        (Some(rule), _) => {
                            return self.pursue(number, trial, result, rule, &mut notify).await;
                        }
                        (None, None) => {
                            notify(ServerEvent::Lost(&result));
                            return Ok(None);
                        }
                        (None, Some(reply)) => notify(match result.verdict() {
                            Verdict::Pass | Verdict::Fail => passed(reply),
                            _ => ServerEvent::Inconclusive(&result),
                        }),
                    }
                }
            } else if let Some((number, happened)) =
                self.screen(target, numbers.clone(), &mut notify).await?
            {
                // A server may die a moment after the call that kills it.
                for number in [number, number - 1].into_iter().filter(|it| numbers.contains(it)) {
                    let trial = self.trial(target, number);
                    let Some((result, rule)) = self.repeat(&trial).await? else { continue };
                    return self.pursue(number, trial, result, rule, &mut notify).await;
                }
                if !runner.interrupt.is_cancelled() {
                    let call = self.trial(target, number).in_words();
                    notify(ServerEvent::Unconfirmed { number, call, happened: &happened });
                }
                next = number + 1;
            }
        }
        Ok(None)
    }

    /// The same seed and number give the same call.
    fn trial(&self, target: &Target, number: u64) -> Trial {
        let Target { transport, revision, ref tools } = *target;
        let tool = Arc::clone(&tools[(number - 1) as usize % tools.len()]);
        let is_gentle = self.runner.inner.subject.is_running();
        let arguments = tool.arguments(Draw::new(self.seed, number), is_gentle);
        Trial { tool, arguments, transport, revision, saved: None }
    }

    /// Makes the calls in one process, up to the first that goes wrong, and says how it did.
    async fn screen(
        &self,
        target: &Target,
        numbers: RangeInclusive<u64>,
        notify: &mut impl FnMut(ServerEvent<'_>),
    ) -> Result<Option<(u64, String)>, InputError> {
        let runner = &self.runner.inner;
        let calls = async |session: &Session<'_>| {
            // Over HTTP, a schema may ask for arguments in headers.
            session.list_tools().await;
            for number in numbers {
                let Trial { tool, arguments, .. } = self.trial(target, number);
                let params = json!({"name": tool.name, "arguments": arguments});
                let reply = session.request("tools/call", params).await;
                let fault = match &reply {
                    _ if !session.still_answers().await => {
                        Some("the server stopped answering".into())
                    }
                    None => self.rules.contains(&Rule::Deadlines).then(|| "it got no reply".into()),
                    Some(_) if !self.rules.contains(&Rule::Schemas) => None,
                    Some(reply) => tool.reply_fault(target.revision, reply),
                };
                if let Some(mut fault) = fault {
                    Redactor::of(&runner.subject).redact(&mut fault);
                    return Some((number, fault));
                }
                notify(passed(reply.as_ref()));
            }
            None
        };
        match Session::with(runner, target.revision, calls).await? {
            None if !runner.interrupt.is_cancelled() => {
                Err(InputError::new(format!("{} did not start again", runner.subject.name)))
            }
            outcome => Ok(outcome.flatten()),
        }
    }

    /// The first of a few runs on fresh processes that breaks a rule.
    async fn repeat(&self, trial: &Trial) -> Result<Option<(CaseResult, Rule)>, InputError> {
        let mut trials = (0..RERUNS).map(|_| trial.clone());
        let has_failed = |_: &Trial, it: &CaseResult| trial.broken_rule(it, self.rules).is_some();
        let failure = self.runner.race(&mut trials, &mut Vec::new(), has_failed).await?;
        Ok(failure.and_then(|(_, it)| trial.broken_rule(&it, self.rules).map(|rule| (it, rule))))
    }
}

fn passed(reply: Option<&Value>) -> ServerEvent<'static> {
    let result = reply.and_then(|reply| reply.get("result"));
    ServerEvent::Passed { has_result: result.is_some_and(|it| it["isError"] != true) }
}
