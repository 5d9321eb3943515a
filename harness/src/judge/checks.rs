//! Evaluates one check of a host scenario. The match here names every check, and a new one is written
//! in its arm. `calls`, `listing`, `servers` and `protocol` hold shared parts and the long checks.

use touchstone_fixtures::record::{Inbound, ServerEvent};

use super::finding::{CheckResult, Settled, all_hold, any_holds};
use super::listing::{self, Listing};
use super::view::{Call, View};
use super::{calls, features, integrity, protocol, reporting, servers, wire};
use crate::scenario::{Check, Reads};

/// Whether `check` holds of the history in `view`, as a check of `step`.
pub(super) fn evaluate(check: &Check, view: &View<'_>, step: usize) -> CheckResult {
    let calls = view.calls_of(step);
    let is_per_call = |it: &Check| matches!(it.facts().reads, Reads::Outcomes | Reads::Deliveries);
    // "Answered or fails" lets each call go its own way, so the choice is made call by call.
    if calls.len() > 1 && check.leaves().into_iter().all(is_per_call) {
        return all_hold(calls.iter().map(|call| evaluate_on(check, view, step, &[call])));
    }
    evaluate_on(check, view, step, &calls)
}

fn evaluate_on(check: &Check, view: &View<'_>, step: usize, made: &[&Call<'_>]) -> CheckResult {
    use ServerEvent::{Fault, Received, Spawned};
    let each = |judge: &dyn Fn(&Call<'_>) -> CheckResult| calls::each(view, made, judge);
    let latest = || Listing::latest(view, step);
    let if_listed = || Listing::latest_or_undecided(view, step);
    let events = |tally, verb, wanted: fn(&ServerEvent) -> bool| {
        servers::count_events(view, step, tally, verb, &|_, event| wanted(event))
    };
    match check {
        Check::Answered => each(&|call| calls::outcome(view, call, call.relays(false))),
        Check::PassesOnError => each(&|call| calls::outcome(view, call, call.relays(true))),
        Check::Fails => each(&|call| calls::fails(view, call)),
        Check::Pending => each(&|call| calls::ended_as(view, call, None, call.ending.is_none())),
        Check::Says(words) => each(&|call| calls::says(view, call, words)),
        Check::Carries(texts) => each(&|call| integrity::carries(view, call, texts)),
        Check::Result(pattern) => each(&|call| integrity::result_matches(view, call, pattern)),
        Check::Intact => each(&|call| integrity::intact(view, call)),
        Check::EndsWithin(span) => each(&|call| {
            let holds = call.ending.as_ref().is_some_and(|it| it.took <= span.on(view.timings));
            calls::ended_as(view, call, Some(span), holds)
        }),
        Check::Lasts(span) => each(&|call| {
            let holds = call.ending.as_ref().is_none_or(|it| it.took >= span.on(view.timings));
            calls::ended_as(view, call, Some(span), holds)
        }),
        Check::Deliveries(count) => {
            each(&|it| calls::counted(*count, &it.deliveries, view, it, "reached the server"))
        }
        Check::Effects(count) => {
            each(&|it| calls::counted(*count, &it.effects, view, it, "took effect"))
        }
        Check::Cancelled => each(&|call| calls::cancelled(view, call)),
        Check::NotCancelled => each(&|call| calls::not_cancelled(view, call)),
        Check::Reached(count) => calls::reached(*count, view, made),
        Check::AtOnce(count) => calls::at_once(*count, view, made),

        Check::Offered(tools) => latest()?.offers(tools),
        Check::NotOffered(tools) => if_listed()?.does_not_offer(tools),
        Check::NeverOffered(tools) => listing::never_offered(view, step, tools),
        Check::OfferedOrReported(tools) => latest()?.offers_or_reports(tools),
        Check::UpToDate(tool) => latest()?.is_up_to_date(tool),
        Check::Schema { tool, is, has } => latest()?.has_schema(tool, is, has),
        Check::Definition { tool, like } => latest()?.has_definition(tool, like),
        Check::Named(names) => latest()?.uses_names(names),
        Check::HasNames(names) => latest()?.has_names(names),
        Check::LacksNames(names) => if_listed()?.lacks_names(names),
        Check::LegalNames => if_listed()?.has_legal_names(),
        Check::ProviderAccepts => if_listed()?.suits_the_provider(),
        Check::NamesKept => if_listed().and_then(|_| listing::names_kept(view)),
        Check::Reports(word) => reporting::reports(view, word),
        Check::Hides(secrets) => protocol::hides(view, secrets),
        Check::NotRedirected(texts) => protocol::not_redirected(view, texts),

        Check::Receives(tally) => wire::receives(view, step, tally),
        Check::ReceivesOnly { server, among, like } => {
            wire::receives_only(view, server, among.as_ref(), like)
        }
        Check::Declares { server, like } => features::declares(view, server, like),
        Check::CallerProgress(like) => features::caller_progress(view, step, like),
        Check::MatchesSchema => wire::frames_match_the_schema(view),
        Check::StartedWith { server, args, folder } => {
            servers::started_with(view, server, args.as_ref(), folder.as_ref())
        }
        Check::Spawns(tally) => events(tally, "started", |event| matches!(event, Spawned { .. })),
        Check::Handshakes(tally) => events(tally, "got a handshake", |event| {
            matches!(event, Received { message: Inbound::Handshake, .. })
        }),
        Check::Lists(tally) => events(tally, "got tools/list", |event| {
            matches!(event, Received { message: Inbound::List { .. }, .. })
        }),
        Check::Faults(tally) => {
            events(tally, "fired a fault", |event| matches!(event, Fault { rule: Some(_), .. }))
        }
        Check::Pongs(tally) => events(tally, "had a ping answered", |event| {
            matches!(event, Received { message: Inbound::Response { is_error: false }, .. })
        }),
        Check::Listens(tally) => events(tally, "was asked for its stream of changes", |event| {
            matches!(event, Received { message: Inbound::Listen, .. })
        }),
        Check::TurnedAway(tally) => events(tally, "turned a request away", |event| {
            matches!(event, ServerEvent::TurnedAway { .. })
        }),
        Check::Refreshes(tally) => events(tally, "was asked for a new token", |event| {
            matches!(event, ServerEvent::Refresh { .. })
        }),
        Check::Completions(tally) => events(tally, "had the model asked", |event| {
            matches!(event, ServerEvent::Completion { .. })
        }),
        Check::Granted(tally) => events(tally, "got what it asked for", |event| {
            matches!(event, ServerEvent::HostAnswered { granted: true, .. })
        }),
        Check::Running(tally) => servers::running(view, tally),
        Check::Children(tally) => servers::children(view, tally),
        Check::Zombies(tally) => servers::zombies(view, tally),
        Check::StoppedBy { server, signs } => servers::stopped_by(view, server, signs),
        Check::Env { server, is } => servers::environment(view, server, is),
        Check::OrderlyHandshake(server) => protocol::orderly_handshake(view, server),
        Check::HandshakeNotCancelled(server) => protocol::handshake_not_cancelled(view, server),
        Check::KeepsToCapabilities(server) => protocol::keeps_to_capabilities(view, server),
        Check::KeepsToProtocol(server) => protocol::keeps_to_protocol(view, step, server),
        Check::HeedsRetryAfter(server) => protocol::heeds_retry_after(view, server),
        Check::SamplingNotOffered(server) => protocol::sampling_not_offered(view, server),
        Check::ModelAsked { server, models, max_tokens } => {
            protocol::model_asked(view, server, models, *max_tokens)
        }

        Check::AnyOf(options) => {
            let one = |check| evaluate_on(check, view, step, made);
            let is_answered = !made.is_empty() && made.iter().all(|call| call.relays(false));
            any_holds(options.iter().map(|all| match all_hold(all.iter().map(one)) {
                // That a stall may have kept the call from failing is no excuse for a wrong result.
                Err(breach) if is_answered && matches!(all[..], [Check::Fails]) => {
                    Err(breach.settled(Settled::Regardless))
                }
                result => result,
            }))
        }
    }
}
