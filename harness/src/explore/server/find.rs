//! Shrinks a call that has broken a rule, and writes the files and the command that repeat it.

use std::path::Path;

use serde_json::Value;
use touchstone_support::text::clip;

use super::ServerEvent;
use super::trial::{Trial, reply_in};
use crate::explore::values::{Syntax, in_ascii};
use crate::explore::{RERUNS, Rule, Search};
use crate::judge::Finding;
use crate::run::CaseResult;
use crate::types::{InputError, Source, Verdict};

/// Longer arguments go into a file, and are shown cut.
const MAX_INLINE_BYTES: usize = 200;
const MAX_SHRINKS: usize = 200;

/// A call that has broken a rule.
pub(crate) struct ServerFind {
    pub(crate) result: CaseResult,
    /// The tool and its arguments.
    pub(crate) call: String,
    /// How the arguments break the tool's `inputSchema`.
    pub(crate) input_fault: Option<String>,
    /// The dialogue, and the arguments if they are long.
    pub(crate) files: Vec<Source>,
    pub(crate) status: FindStatus,
}

/// How far a find was taken.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FindStatus {
    /// Shrunk, and its file has failed.
    Confirmed,
    /// Shrunk, but its file has passed.
    NotReplayed,
    /// The server was running already, and another such call could only do more harm.
    Lost,
    Interrupted,
}

impl Trial {
    pub(super) fn in_words(&self) -> String {
        let json = self.json();
        match json.len() {
            ..=MAX_INLINE_BYTES => format!("{} {json}", self.tool.name),
            bytes => {
                format!("{} {} ({bytes} bytes)", self.tool.name, clip(&json, MAX_INLINE_BYTES))
            }
        }
    }

    fn json(&self) -> String {
        in_ascii(&Value::from(self.arguments.clone()), Syntax::Json)
    }
}

impl Search<'_> {
    pub(super) async fn pursue(
        &self,
        number: u64,
        mut trial: Trial,
        mut result: CaseResult,
        mut rule: Rule,
        notify: &mut impl FnMut(ServerEvent<'_>),
    ) -> Result<Option<ServerFind>, InputError> {
        notify(ServerEvent::Failed { number, tool: &trial.tool.name, rule });
        let runner = &self.runner.inner;
        let is_loss = |rule| runner.subject.is_running() && rule != Rule::Schemas;
        for _ in 0..MAX_SHRINKS {
            let simpler =
                if is_loss(rule) { Vec::new() } else { trial.tool.simpler(&trial.arguments) };
            let mut trials =
                simpler.into_iter().map(|arguments| Trial { arguments, ..trial.clone() });
            let is_wanted = |trial: &Trial, result: &CaseResult| {
                trial.broken_rule(result, self.rules).is_some_and(|it| it == rule || is_loss(it))
            };
            let Some(smaller) = self.runner.race(&mut trials, &mut Vec::new(), is_wanted).await?
            else {
                break;
            };
            (trial, result) = smaller;
            rule = trial.broken_rule(&result, self.rules).unwrap_or(rule);
            notify(ServerEvent::Shrunk { bytes: trial.json().len() });
        }

        let (seed, call) = (self.seed, trial.in_words());
        let text = format!(
            "# Found by `touchstone explore --seed {seed}`, in call {number}. It needs this --tool:\n# {}\n{}",
            call.replace(char::is_control, " "),
            trial.text(rule, reply_in(&result).flatten())
        );
        let saved = Source { name: self.file_name(rule, &text), text };
        trial.saved = Some(saved.clone());
        let mut reruns = (0..RERUNS).filter(|_| !is_loss(rule)).map(|_| trial.clone());
        let fails = |trial: &Trial, it: &CaseResult| {
            it.verdict() == Verdict::Fail && trial.broken_rule(it, self.rules) == Some(rule)
        };
        let status = match self.runner.race(&mut reruns, &mut Vec::new(), fails).await? {
            Some((_, rerun)) => {
                result = rerun;
                FindStatus::Confirmed
            }
            None if is_loss(rule) => FindStatus::Lost,
            None if runner.interrupt.is_cancelled() => FindStatus::Interrupted,
            None => FindStatus::NotReplayed,
        };
        if rule == Rule::Schemas {
            name_the_schema(&trial, &mut result);
        }
        let mut files = vec![saved];
        result.rerun = self.rerun_command(&trial, &mut files);
        let input_fault = trial.tool.input_fault(&trial.arguments);
        Ok(Some(ServerFind { result, call, input_fault, files, status }))
    }

    /// The `certify` command for the first of `files`. It adds one for long arguments.
    fn rerun_command(&self, trial: &Trial, files: &mut Vec<Source>) -> String {
        let (json, name, dialogue) = (trial.json(), &trial.tool.name, files[0].name.clone());
        let quote = |word: &str| shlex::try_quote(word).unwrap_or_default().into_owned();
        let arguments = if json.len() <= MAX_INLINE_BYTES {
            format!("'{}'", json.replace('\'', "\\u0027"))
        } else {
            let name = Path::new(&dialogue).with_extension("json").display().to_string();
            let word = format!("\"$(cat {})\"", quote(&name));
            files.push(Source { name, text: json });
            word
        };
        // The user's own --tool flags come first, and this call takes their place.
        let selector = self.runner.inner.subject.selector.iter();
        let selector = selector.skip_while(|word| word.starts_with("--tool="));
        let selector = shlex::try_join(selector.map(String::as_str)).unwrap_or_default();
        let (dialogue, tool) = (quote(&dialogue), quote(&format!("--tool={name}")));
        format!("touchstone certify {dialogue} {tool} --arguments {arguments} {selector}")
    }
}

/// The dialogue knows only that the reply is the one that was wrong. This says what is wrong with it.
fn name_the_schema(trial: &Trial, result: &mut CaseResult) {
    let reply = reply_in(result).flatten();
    let Some(fault) = reply.and_then(|it| trial.tool.reply_fault(trial.revision, it)) else {
        return;
    };
    let expected = "the reply fits the schema of its revision, and the tool's outputSchema";
    let finding = result.finding.get_or_insert_with(|| Finding::new(Verdict::Fail, "", ""));
    (finding.expected, finding.happened) = (expected.to_owned(), fault);
}
