//! Judges one step of a dialogue, and tells the player when that step is over. The match in
//! [`DialogueStep::evaluate`] names every check.

use serde_json::{Value, json};
use touchstone_fixtures::Revision;
use touchstone_support::text::clip;

use super::exchange::{AnswerError, Exchange, exchanges};
use super::finding::{Breach, CheckResult, Finding, Settled, any_holds};
use super::responses::{self, Response, responses};
use super::{BreachFilter, Judge};
use crate::history::{Entry, Event};
use crate::scenario::Pattern;
use crate::scenario::dialogue::{Action, Check, Dialogue, Reads};
use crate::types::{Role, Verdict};

/// What `catch_up` has the gateway store, followed by the step's number and the round's.
pub(crate) const CATCH_UP_TEXT: &str = "Catching up";
pub(crate) const CATCH_UP_ROUNDS: usize = 2;

type Answer = Result<Value, AnswerError>;

/// One step of a dialogue, and the history up to some point in it.
pub(crate) struct DialogueStep<'a> {
    dialogue: &'a Dialogue,
    role: Role,
    history: &'a [Entry],
    step: usize,
    /// Those that the step's checks are about.
    exchanges: Vec<Exchange<'a>>,
    /// Replies that answer no request.
    strays: Vec<usize>,
    /// Over HTTP, of every step.
    responses: Vec<Response<'a>>,
}

impl Judge<'_> {
    pub(super) fn judge_dialogue_step(
        &self,
        dialogue: &Dialogue,
        history: &[Entry],
        index: usize,
        counts: BreachFilter,
    ) -> Option<Finding> {
        let step = &dialogue.steps[index];
        let state = DialogueStep::new(dialogue, self.scenario.role, history, index);
        if state.asks_for_undeclared_tools() {
            let (expected, happened) = ("the server has tools", "it does not declare tools");
            return Some(Finding::new(Verdict::Unsupported, expected, happened));
        } else if matches!(step.action, Action::CatchUp) && !state.has_caught_up(CATCH_UP_ROUNDS) {
            let expected = "as a precondition, a new message in the main file becomes an event";
            let breach = state.breach("none came", state.exchanges.last());
            return Some(breach.into_inconclusive(expected, history));
        }
        if step.given.iter().all(|check| state.evaluate(check).is_ok())
            && let Some((check, breach)) =
                step.only_if.iter().find_map(|it| Some((it, state.evaluate(it).err()?)))
        {
            // Silence does not show that a server lacks something.
            return Some(match breach.settled {
                Settled::Regardless => Finding::new(Verdict::Unsupported, check, breach.happened),
                _ => breach.into_inconclusive(format!("as a precondition, {check}"), history),
            });
        }
        let checks = (&step.given[..], &step.expect[..], &step.basis);
        self.judge_checks(history, index, checks, counts, |check| state.evaluate(check))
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
        Self { dialogue, role, history, step, exchanges, strays, responses: responses(history) }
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
        let may_stay_open = step.background || step.reads(&[Reads::NoReplies]);
        let may_come_later = step.reads(&[Reads::Exit, Reads::Signal, Reads::ResponseEnds]);
        let mut responses = self.responses.iter().filter(|it| it.step == Some(step.about));
        let is_settled = |it: &Response<'_>| {
            if step.framing.http.hangs_up { it.has_ended() } else { it.is_settled() }
        };
        match self.exchanges.iter().all(Exchange::is_over) && responses.all(is_settled) {
            true => !may_come_later || self.holds(),
            false => may_stay_open && self.holds(),
        }
    }

    /// Whether the message that `catch_up` stored in this round has come back as an event.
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

    fn evaluate(&self, check: &Check) -> CheckResult {
        use AnswerError::{NoReply, Refused};
        let find = |is_wanted: fn(&Event) -> bool| {
            (0..self.history.len()).filter(move |index| is_wanted(&self.history[*index].event))
        };
        let none_of = |found: &[usize]| {
            let Some(first) = found.first() else { return Ok(()) };
            let happened = format!("one is not: the server {}", self.history[*first].text());
            Err(Breach::proven(happened, found.iter().copied()))
        };
        let each_is = |accepts: fn(&Answer) -> bool| {
            self.each_request(check, |_, answer| (!accepts(&answer)).then(|| describe(answer)))
        };
        match check {
            Check::Answered => each_is(Result::is_ok),
            Check::Refused => each_is(|answer| matches!(answer, Err(Refused(_)))),
            Check::Replied => self.each_request(check, |exchange, answer| {
                // Of the refusals that HTTP has, only one can be a request's own fault.
                let is_reply = exchange.reply.is_some() || exchange.status == Some(413);
                (!is_reply || !matches!(answer, Ok(_) | Err(Refused(_)))).then(|| describe(answer))
            }),
            Check::Unanswered => each_is(|answer| matches!(answer, Err(NoReply))),
            Check::Has(pattern) if matches!(self.requesting_action(), Action::Poll) => {
                self.has_events(pattern)
            }
            Check::Has(pattern) => self.each_request(check, |_, answer| {
                let Ok(value) = &answer else { return Some(describe(answer)) };
                Some(format!("got an answer in which {}", pattern.compare(value).err()?))
            }),
            Check::Error(pattern) => self.each_request(check, |exchange, answer| {
                let error = exchange.reply.map_or(&Value::Null, |(_, message)| &message["error"]);
                if error.is_null() {
                    return Some(describe(answer));
                }
                Some(format!("got an error in which {}", pattern.compare(error).err()?))
            }),
            Check::AdmitsLoss if self.requests()?.iter().any(|it| self.admits_loss(it)) => Ok(()),
            Check::AdmitsLoss => Err(self.breach("no answer says that any were lost", None)),
            Check::Sent(pattern) => self.has_sent(pattern),
            Check::CleanStdout => {
                none_of(&Vec::from_iter(find(|it| matches!(it, Event::StdoutNoise { .. }))))
            }
            Check::NoStrayReplies => none_of(&self.strays),
            Check::Exits if find(|it| matches!(it, Event::Exited { .. })).next().is_some() => {
                Ok(())
            }
            Check::Exits => {
                let stop = find(|event| matches!(event, Event::Stopping { .. }));
                Err(Breach::new("it is still running", stop).with_context(self.inputs()))
            }
            Check::SpeaksAtLeast(revision) => self.speaks_at_least(*revision),
            Check::Status(any) => self.each_response(|it| {
                it.has_head(|status, _| any.iter().any(|it| it.admits(status)))
            }),
            Check::ContentType(any) => self.each_response(|it| {
                it.has_head(|_, kind| any.iter().any(|it| it.eq_ignore_ascii_case(kind)))
            }),
            Check::EmptyBody => self.each_response(Response::has_empty_body),
            Check::ResponseEnds => self.each_response(Response::ends),
            Check::HasEventIds => self.each_response(Response::has_event_ids),
            Check::OwnRepliesOnly => {
                let asked = Vec::from_iter(exchanges(self.history).0.iter().map(|it| it.id));
                self.each_response(|it| it.has_own_replies_only(&asked))
            }
            Check::DistinctEventIds => responses::distinct_event_ids(&self.responses),
            Check::HasSession => responses::has_session(&self.responses, |id| self.opens(id)),
            Check::VisibleSessionIds => {
                responses::visible_session_ids(&self.responses, |id| self.opens(id))
            }
            Check::DistinctSessionIds => {
                responses::distinct_session_ids(&self.responses, |id| self.opens(id))
            }
            Check::AnyOf(options) => {
                any_holds(options.iter().map(|all| all.iter().try_for_each(|it| self.evaluate(it))))
            }
        }
    }

    fn each_response(&self, check: impl Fn(&Response<'a>) -> CheckResult) -> CheckResult {
        let about = Some(self.dialogue.steps[self.step].about);
        let mut own = self.responses.iter().filter(|response| response.step == about).peekable();
        own.peek().ok_or_else(|| Breach::undecided("no request was made"))?;
        own.try_for_each(check).map_err(|breach| breach.with_context(self.inputs()))
    }

    /// Whether the request with this id is an `initialize`.
    fn opens(&self, id: &Value) -> bool {
        exchanges(self.history).0.iter().any(|it| it.id == id && it.method == "initialize")
    }

    /// The modern era has no `initialize`, and is later than any revision that has.
    fn speaks_at_least(&self, revision: Revision) -> CheckResult {
        let (all, _) = exchanges(self.history);
        let result = all
            .iter()
            .find(|it| it.method == "initialize")
            .and_then(|it| it.answer(Role::Server).ok());
        let agreed = result.as_ref().and_then(|result| result["protocolVersion"].as_str());
        let older = agreed.filter(|agreed| **agreed < *revision.to_string());
        older.map_or(Ok(()), |it| {
            Err(Breach::proven(
                format!("the server speaks {it}, and the rule came in {revision}"),
                [],
            ))
        })
    }

    /// The requests that the checks are about. Without any, a check on them is undecided.
    fn requests(&self) -> Result<&[Exchange<'a>], Breach> {
        let made = Some(&self.exchanges[..]).filter(|all| !all.is_empty());
        made.ok_or_else(|| Breach::undecided("no request was made"))
    }

    /// The action of the step that made those requests.
    fn requesting_action(&self) -> &Action {
        &self.dialogue.steps[self.dialogue.steps[self.step].about].action
    }

    /// Holds unless `objection` says of a request what is wrong with its answer.
    fn each_request(
        &self,
        check: &Check,
        objection: impl Fn(&Exchange<'_>, Answer) -> Option<String>,
    ) -> CheckResult {
        self.requests()?.iter().try_for_each(|exchange| {
            let Some(how) = objection(exchange, exchange.answer(self.role)) else { return Ok(()) };
            let breach = self.breach(format!("request {} {how}", exchange.id), Some(exchange));
            Err(breach.settled(self.settled_by(check, exchange)))
        })
    }

    /// Compares the events of all the pages of a `poll`, as one list.
    fn has_events(&self, pattern: &Pattern) -> CheckResult {
        self.evaluate(&Check::Answered)?;
        let events =
            |page: &Exchange<'_>| page.answer(self.role).map(events_of).unwrap_or_default();
        let shown = self.exchanges.iter().find(|page| !events(page).is_empty());
        let all: Value = self.exchanges.iter().flat_map(events).collect();
        let compared = pattern.compare(&json!({"events": all}));
        compared.map_err(|how| self.breach(how.to_string(), shown.or(self.exchanges.last())))
    }

    fn has_sent(&self, pattern: &Pattern) -> CheckResult {
        let sends = self.history.iter().enumerate().filter_map(|(at, entry)| match &entry.event {
            Event::SignalSent { message } => Some((at, message.clone())),
            _ => None,
        });
        let (proof, sends): (Vec<usize>, Vec<Value>) = sends.unzip();
        let context = self.exchanges.iter().flat_map(Exchange::entries).chain(self.inputs());
        let sends = Value::from(sends);
        let happened = format!("it was asked to send {}", clip(&sends.to_string(), 300));
        // A bridge that has answered has sent all that it will.
        let is_final = !proof.is_empty()
            && self.requests().is_ok_and(|all| all.iter().all(|it| it.reply.is_some()));
        let settled = if is_final { Settled::Regardless } else { Settled::AtDeadline };
        let breach = Breach::new(happened, proof).with_context(context).settled(settled);
        pattern.compare(&sends).map_err(|_| breach)
    }

    /// A wrong reply is wrong at any speed, unless it is about time: a bridge's events, or an error
    /// that may be a timeout.
    fn settled_by(&self, check: &Check, exchange: &Exchange<'_>) -> Settled {
        let Some((index, _)) = exchange.reply else {
            return exchange.loss.map_or(Settled::AtDeadline, |(index, _)| Settled::At(index));
        };
        let is_about_events = match self.requesting_action() {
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

    /// No field is agreed on for lost events, so anything will do that an ordinary page does not have.
    fn admits_loss(&self, page: &Exchange<'_>) -> bool {
        let answer = match page.answer(self.role) {
            Ok(answer) => answer,
            Err(error) => return matches!(error, AnswerError::Refused(_)),
        };
        let first = self.exchanges.first().map_or(0, |it| it.sent);
        let earlier = exchanges(&self.history[..first]).0;
        let earlier = Vec::from_iter(earlier.iter().filter_map(|it| it.answer(self.role).ok()));
        let blanks = [json!(null), json!(false), json!(0), json!(""), json!([])];
        let is_full = answer["events"].as_array().map(Vec::len) == self.page_limit();
        let is_ordinary = |(name, value): (&String, &Value)| {
            ["events", "next_cursor"].contains(&name.as_str())
                || blanks.contains(value)
                // A flag such as `has_more` comes with any full page.
                || is_full && value.is_boolean()
                || earlier.iter().any(|page| !blanks.contains(&page[name]))
        };
        !answer.as_object().into_iter().flatten().all(is_ordinary)
            || answer["events"].as_array().into_iter().flatten().any(|it| it["type"] != "message")
    }

    fn page_limit(&self) -> Option<usize> {
        let with = &self.dialogue.steps[self.dialogue.steps[self.step].about].with;
        with.get("limit")?.as_u64()?.try_into().ok()
    }

    fn breach(&self, happened: impl Into<String>, exchange: Option<&Exchange<'_>>) -> Breach {
        Breach::new(happened, exchange.into_iter().flat_map(Exchange::entries))
            .with_context(self.inputs())
    }

    /// What the harness has sent to the server or written to its home, but for `poll` and `catch_up`.
    fn inputs(&self) -> Vec<usize> {
        let (mut is_shown, mut inputs) = (false, Vec::new());
        for (index, entry) in self.history.iter().enumerate() {
            match entry.event {
                Event::StepStarted { step, .. } => {
                    is_shown =
                        !matches!(self.dialogue.steps[step].action, Action::Poll | Action::CatchUp)
                }
                Event::RequestSent { .. }
                | Event::LineWritten { .. }
                | Event::GatewayWrote { .. }
                    if is_shown =>
                {
                    inputs.push(index)
                }
                Event::Http { ref event, .. } if is_shown && !event.is_routine() => {
                    inputs.push(index)
                }
                _ => {}
            }
        }
        inputs
    }
}

/// What became of a request, in words.
fn describe(answer: Answer) -> String {
    answer.map_or_else(|error| error.to_string(), |_| "succeeded".to_owned())
}

fn events_of(mut page: Value) -> Vec<Value> {
    match page["events"].take() {
        Value::Array(events) => events,
        _ => Vec::new(),
    }
}
