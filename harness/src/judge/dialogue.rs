//! The checks on a subject that is a server.

use serde_json::{Value, json};
use touchstone_support::text::clip;

use super::exchange::{AnswerError, Exchange, exchanges};
use super::{Breach, Finding, Held, Judge, Settled};
use crate::history::{Entry, Event};
use crate::scenario::dialogue::{Action, Check, Dialogue};
use crate::types::{Role, Verdict};

/// No field is agreed on for it, so any whose name holds one of these will do.
const WORDS_FOR_LOSS: [&str; 8] =
    ["gap", "drop", "lost", "missed", "missing", "overflow", "skip", "warn"];
/// What `catch_up` has the gateway store, followed by the step's number and the round's.
pub(crate) const CATCH_UP_TEXT: &str = "Catching up";
pub(crate) const CATCH_UP_ROUNDS: usize = 2;

/// One step of a dialogue, and the history up to some point in it.
pub(crate) struct DialogueStep<'a> {
    dialogue: &'a Dialogue,
    role: Role,
    history: &'a [Entry],
    step: usize,
    /// Those that the step's checks are about.
    exchanges: Vec<Exchange<'a>>,
    strays: Vec<usize>,
}

impl Judge<'_> {
    pub(super) fn judge_turn(
        &self,
        dialogue: &Dialogue,
        history: &[Entry],
        index: usize,
        wanted: fn(&Breach) -> bool,
    ) -> Option<Finding> {
        let step = &dialogue.steps[index];
        let turn = DialogueStep::new(dialogue, self.scenario.role, history, index);
        let first_breach = |checks: &[Check], wanted: fn(&Breach) -> bool| {
            let breach = |check| turn.evaluate(check).err().filter(wanted);
            checks.iter().find_map(|check| Some((check.to_string(), breach(check)?)))
        };
        let finding = if turn.asks_for_undeclared_tools() {
            Finding::new(Verdict::Unsupported, "the server has tools", "it does not declare tools")
        } else if matches!(step.action, Action::CatchUp) && !turn.has_caught_up(CATCH_UP_ROUNDS) {
            let expected = "as a precondition, a new message in the main file becomes an event";
            turn.breach("none came", turn.exchanges.last()).into_finding(
                Verdict::Inconclusive,
                expected,
                history,
            )
        } else if let Some((check, breach)) = first_breach(&step.given, |_| true) {
            breach.into_finding(
                Verdict::Inconclusive,
                format!("as a precondition, {check}"),
                history,
            )
        } else {
            let (check, breach) =
                first_breach(&step.expect, wanted).filter(|_| self.profile.covers(&step.basis))?;
            Finding {
                basis: Some(step.basis.clone()),
                ..breach.into_finding(Verdict::Fail, check, history)
            }
        };
        Some(Finding { step: Some(index), ..finding })
    }
}

impl<'a> DialogueStep<'a> {
    pub(crate) fn new(
        dialogue: &'a Dialogue,
        role: Role,
        history: &'a [Entry],
        step: usize,
    ) -> Self {
        let (mut exchanges, strays) = exchanges(history);
        exchanges.retain(|exchange| exchange.step == Some(dialogue.steps[step].about));
        Self { dialogue, role, history, step, exchanges, strays }
    }

    /// Whether every check holds, in the profile or not.
    pub(crate) fn holds(&self) -> bool {
        self.dialogue.steps[self.step].checks().all(|check| self.evaluate(check).is_ok())
    }

    /// Whether waiting longer could change nothing.
    pub(crate) fn is_over(&self) -> bool {
        let step = &self.dialogue.steps[self.step];
        // What a process writes as it ends is evidence too.
        if matches!(step.action, Action::Stop(_)) && self.evaluate(&Check::Exits).is_err() {
            return false;
        }
        let leaves = || step.checks().flat_map(Check::leaves);
        let may_stay_open =
            step.background || leaves().any(|check| matches!(check, Check::Unanswered));
        let may_come_later = leaves().any(|check| matches!(check, Check::Exits | Check::Sent(_)));
        match self.exchanges.iter().all(|exchange| exchange.reply.is_some()) {
            true => !may_come_later || self.holds(),
            false => may_stay_open && self.holds(),
        }
    }

    pub(crate) fn has_caught_up(&self, round: usize) -> bool {
        let text = format!("{CATCH_UP_TEXT} {}.{round}", self.step);
        let pages = self.exchanges.iter().filter_map(|page| page.answer(self.role).ok());
        pages.flat_map(events_of).any(|event| event["content"] == text)
    }

    fn asks_for_undeclared_tools(&self) -> bool {
        let is_toolless = |opening: &Exchange<'_>| {
            opening.step.is_none()
                && opening
                    .answer(self.role)
                    .is_ok_and(|result| result["capabilities"]["tools"].is_null())
        };
        self.role == Role::Server
            && matches!(&self.dialogue.steps[self.step].action, Action::Request(method) if method == "tools/list")
            && exchanges(self.history).0.iter().any(is_toolless)
    }

    fn evaluate(&self, check: &Check) -> Held {
        let is_poll = matches!(
            self.dialogue.steps[self.dialogue.steps[self.step].about].action,
            Action::Poll
        );
        let find = |is_wanted: fn(&Event) -> bool| {
            (0..self.history.len()).filter(move |index| is_wanted(&self.history[*index].event))
        };
        let none_of = |found: Vec<usize>, what: &str| match found.first() {
            Some(first) => Err(Breach::proven(
                format!("{what}: the server {}", self.history[*first].text()),
                found.clone(),
            )),
            None => Ok(()),
        };
        match check {
            Check::AnyOf(options) => {
                let outcomes = options
                    .iter()
                    .map(|all| all.iter().try_for_each(|one| self.evaluate(one)).err());
                let breaches: Option<Vec<Breach>> = outcomes.collect();
                breaches.and_then(|all| all.into_iter().reduce(Breach::and)).map_or(Ok(()), Err)
            }
            Check::CleanStdout => none_of(
                find(|event| matches!(event, Event::StdoutNoise { .. })).collect(),
                "one is not",
            ),
            Check::NoStrayReplies => none_of(self.strays.clone(), "one is not"),
            Check::Exits => match find(|event| matches!(event, Event::Exited { .. })).next() {
                Some(_) => Ok(()),
                None => {
                    let stop = find(|event| matches!(event, Event::Stopping { .. }));
                    Err(Breach::new("it is still running", stop).beside(self.story()))
                }
            },
            Check::Sent(pattern) => {
                let sends =
                    self.history.iter().enumerate().filter_map(|(index, entry)| {
                        match &entry.event {
                            Event::SignalSent { message } => Some((index, message.clone())),
                            _ => None,
                        }
                    });
                let (proof, sends): (Vec<usize>, Vec<Value>) = sends.unzip();
                let context = self.exchanges.iter().flat_map(Exchange::trail).chain(self.story());
                let sends = Value::from(sends);
                let happened = format!("it was asked to send {}", clip(&sends.to_string(), 300));
                // A bridge that has answered has sent all that it will.
                let is_final = !proof.is_empty()
                    && !self.exchanges.is_empty()
                    && self.exchanges.iter().all(|exchange| exchange.reply.is_some());
                let settled = if is_final { Settled::Regardless } else { Settled::AtDeadline };
                let breach = Breach::new(happened, proof).beside(context).settled(settled);
                pattern.compare(&sends).map_err(|_| breach)
            }
            _ if self.exchanges.is_empty() => Err(Breach::undecided("no request was made")),
            Check::AdmitsLoss if self.exchanges.iter().any(|page| self.admits_loss(page)) => Ok(()),
            Check::AdmitsLoss => Err(self.breach("no answer says that any were lost", None)),
            Check::Has(pattern) if is_poll => {
                self.evaluate(&Check::Answered)?;
                let pages = || {
                    self.exchanges
                        .iter()
                        .filter_map(|page| Some((page, events_of(page.answer(self.role).ok()?))))
                };
                let telling = pages().find(|(_, events)| !events.is_empty()).map(|(page, _)| page);
                let events: Value = pages().flat_map(|(_, events)| events).collect();
                pattern
                    .compare(&json!({"events": events}))
                    .map_err(|how| self.breach(how, telling.or(self.exchanges.last())))
            }
            _ => self.exchanges.iter().try_for_each(|exchange| {
                self.evaluate_on(check, exchange).map_err(|how| {
                    self.breach(format!("request {} {how}", exchange.id), Some(exchange))
                        .settled(self.settled_by(check, exchange))
                })
            }),
        }
    }

    /// A wrong reply is wrong at any speed, unless it is about time: a bridge's events, or an error
    /// that may be a timeout.
    fn settled_by(&self, check: &Check, exchange: &Exchange<'_>) -> Settled {
        let Some((index, _)) = exchange.reply else { return Settled::AtDeadline };
        let is_about_events =
            match &self.dialogue.steps[self.dialogue.steps[self.step].about].action {
                Action::Call(tool) => tool.starts_with("events_"),
                action => matches!(action, Action::Poll),
            };
        let may_be_timeout = exchange.method == "tools/call"
            && matches!(exchange.answer(self.role), Err(AnswerError::Refused(_)));
        match is_about_events || may_be_timeout || matches!(check, Check::Unanswered) {
            true => Settled::At(index),
            false => Settled::Regardless,
        }
    }

    fn evaluate_on(&self, check: &Check, exchange: &Exchange<'_>) -> Result<(), String> {
        let error =
            exchange.reply.map(|(_, message)| &message["error"]).filter(|error| !error.is_null());
        match (check, exchange.answer(self.role), error) {
            (Check::Answered | Check::Replied, Ok(_), _)
            | (Check::Refused | Check::Replied, Err(AnswerError::Refused(_)), _)
            | (Check::Unanswered, Err(AnswerError::NoReply), _) => Ok(()),
            (Check::Has(pattern), Ok(answer), _) => {
                pattern.compare(&answer).map_err(|how| format!("got an answer in which {how}"))
            }
            (Check::Error(pattern), _, Some(error)) => {
                pattern.compare(error).map_err(|how| format!("got an error in which {how}"))
            }
            (_, Ok(_), _) => Err("succeeded".to_owned()),
            (_, Err(lack), _) => Err(lack.to_string()),
        }
    }

    fn admits_loss(&self, page: &Exchange<'_>) -> bool {
        let is_loss =
            |name: &str| WORDS_FOR_LOSS.iter().any(|word| name.to_lowercase().contains(word));
        let blanks = [json!(null), json!(false), json!(0), json!(""), json!([])];
        match page.answer(self.role) {
            Ok(answer) => {
                let mut fields = answer.as_object().into_iter().flatten();
                fields.any(|(name, value)| is_loss(name) && !blanks.contains(value))
                    || events_of(answer)
                        .iter()
                        .any(|event| event["type"].as_str().is_some_and(is_loss))
            }
            Err(lack) => matches!(lack, AnswerError::Refused(_)),
        }
    }

    fn breach(&self, happened: impl Into<String>, exchange: Option<&Exchange<'_>>) -> Breach {
        Breach::new(happened, exchange.into_iter().flat_map(Exchange::trail)).beside(self.story())
    }

    /// What the scenario has done to the server, less its polling and catching up.
    fn story(&self) -> Vec<usize> {
        let (mut is_telling, mut story) = (false, Vec::new());
        for (index, entry) in self.history.iter().enumerate() {
            match entry.event {
                Event::StepStarted { step, .. } => {
                    is_telling =
                        !matches!(self.dialogue.steps[step].action, Action::Poll | Action::CatchUp)
                }
                Event::RequestSent { .. }
                | Event::LineWritten { .. }
                | Event::GatewayWrote { .. }
                    if is_telling =>
                {
                    story.push(index)
                }
                _ => {}
            }
        }
        story
    }
}

fn events_of(mut page: Value) -> Vec<Value> {
    match page["events"].take() {
        Value::Array(events) => events,
        _ => Vec::new(),
    }
}
