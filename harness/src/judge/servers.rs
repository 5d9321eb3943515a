//! Checks on what a server saw, and on its processes.

use std::collections::BTreeMap;

use touchstone_fixtures::record::{Inbound, Outbound, ServerEvent};
use touchstone_fixtures::script::Capability;

use super::calls::cancellation_of;
use super::offers::warned;
use super::view::View;
use super::{Breach, Held, Settled, conduct, stalls, times};
use crate::history::Event;
use crate::scenario::{Check, StopSign, Tally};

pub(super) fn evaluate(check: &Check, view: &View<'_>, step: usize) -> Held {
    use ServerEvent::{ChildExited, ChildStarted, Exited, Fault, Received, Spawned};
    let events = |tally, verb, wanted| count_events(view, step, tally, verb, wanted);
    match check {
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
        Check::KeepsToProtocol(server) => conduct::keeps_to_protocol(view, server),
        Check::HeedsRetryAfter(server) => conduct::heeds_retry_after(view, server),
        Check::NotRedirected(texts) => conduct::not_redirected(view, texts),
        Check::SamplingNotOffered(server) => conduct::sampling_not_offered(view, server),
        Check::ModelAsked { server, models, max_tokens } => {
            conduct::model_asked(view, server, models, *max_tokens)
        }
        Check::Running(tally) => {
            count_alive(view, tally, ["process", "processes"], |process, event| match event {
                Spawned { .. } => Some((process, true)),
                Exited { .. } => Some((process, false)),
                _ => None,
            })
        }
        Check::Children(tally) => {
            count_alive(view, tally, ["child", "children"], |_, event| match event {
                ChildStarted { pid } => Some((*pid, true)),
                ChildExited { pid } => Some((*pid, false)),
                _ => None,
            })
        }
        Check::Zombies(tally) => zombies(view, tally),
        Check::StoppedBy { server, signs } => stopped_by(view, server, signs),
        Check::Env { server, is } => environment(view, server, is),
        Check::OrderlyHandshake(server) => orderly_handshake(view, server),
        Check::HandshakeNotCancelled(server) => {
            let mut handshakes = view.at(server).filter(|(.., event)| {
                matches!(event, Received { message: Inbound::Handshake, .. })
            });
            match handshakes.find_map(|(index, ..)| Some([index, cancellation_of(view, index)?])) {
                Some(proof) => {
                    Err(Breach::proven(format!("the handshake with {server} was cancelled"), proof))
                }
                None => Ok(()),
            }
        }
        Check::KeepsToCapabilities(server) => keeps_to_capabilities(view, server),
        Check::Hides(secrets) => conduct::hides(view, secrets),
        Check::Reports(word) if !warned(view, |line| line.contains(word))? => {
            Err(Breach::new(format!("no warning on the host's stderr mentions {word:?}"), []))
        }
        _ => Ok(()),
    }
}

fn count_events(
    view: &View<'_>,
    step: usize,
    tally: &Tally,
    verb: &str,
    wanted: fn(&ServerEvent) -> bool,
) -> Held {
    let since = tally
        .since
        .as_ref()
        .and_then(|label| view.scenario.labelled(label, step))
        .map_or(0, |step| view.start_of(step));
    let window = || view.at(&tally.server).filter(|(index, ..)| *index >= since);
    let found: Vec<usize> =
        window().filter(|(.., event)| wanted(event)).map(|(index, ..)| index).collect();
    let since_first = |index: usize| view.history[index].at - view.history[found[0]].at;
    let earned = |index: usize| {
        let period = tally.plus_one_per.as_ref().map(|span| span.on(view.timings));
        period.map_or(0, |period| since_first(index).div_duration_f64(period) as usize)
    };
    let count = tally.count();
    let excess = found.iter().enumerate().find(|(earlier, index)| {
        count.max().is_some_and(|max| *earlier >= max.saturating_add(earned(**index)))
    });
    let allowed = |last: &usize| count.max().unwrap_or(usize::MAX).saturating_add(earned(*last));
    let is_far_over = found
        .last()
        .is_some_and(|last| found.len().saturating_sub(allowed(last)) > stalls::extra_tries(view));
    let settled = match excess {
        // No timing makes right what must never happen.
        Some((0, _)) if tally.since.is_none() => Settled::Regardless,
        Some(_) if view.end_of(step).is_some() && is_far_over => Settled::Regardless,
        Some((_, index)) => Settled::At(*index),
        None if count.admits(found.len().min(count.max().unwrap_or(usize::MAX))) => return Ok(()),
        None => Settled::AtDeadline,
    };
    let happened = match (found.last(), &tally.plus_one_per) {
        (None, _) => format!("{} never {verb}", tally.server),
        (Some(_), None) => format!("{} {verb} {}", tally.server, times(found.len())),
        (Some(last), Some(_)) => {
            format!("{} {verb} {} in {:.1?}", tally.server, times(found.len()), since_first(*last))
        }
    };
    let last_word = view.at(&tally.server).last().map(|(index, ..)| index);
    Err(Breach::new(happened, found).beside(last_word).settled(settled))
}

/// `change` gives an id and whether it has just started or just ended.
fn count_alive(
    view: &View<'_>,
    tally: &Tally,
    nouns: [&str; 2],
    change: fn(u32, &ServerEvent) -> Option<(u32, bool)>,
) -> Held {
    let mut alive = BTreeMap::new();
    for (index, process, event) in view.at(&tally.server) {
        match change(process, event) {
            Some((id, true)) => drop(alive.insert(id, index)),
            Some((id, false)) => drop(alive.remove(&id)),
            None => {}
        }
    }
    if tally.count().admits(alive.len()) {
        return Ok(());
    }
    let last = view.at(&tally.server).last().map(|(index, ..)| index);
    let now = view.history.last().map(|entry| entry.at).unwrap_or_default();
    let (noun, verb) = if alive.len() == 1 { (nouns[0], "was") } else { (nouns[1], "were") };
    let happened = format!(
        "{} {noun} of {} {verb} running at {:.1}s",
        alive.len(),
        tally.server,
        now.as_secs_f64()
    );
    Err(Breach::new(happened, alive.into_values()).beside(last))
}

fn zombies(view: &View<'_>, tally: &Tally) -> Held {
    let census =
        view.history.iter().enumerate().rev().find_map(|(index, entry)| match &entry.event {
            Event::ZombiesCounted { zombies } => Some((index, zombies)),
            _ => None,
        });
    let (index, zombies) =
        census.ok_or_else(|| Breach::undecided("the processes were never counted"))?;
    let is_zombie = |event: &ServerEvent| matches!(event, ServerEvent::Spawned { pid, .. } if zombies.contains(pid));
    let spawns: Vec<usize> = view
        .at(&tally.server)
        .filter(|(.., event)| is_zombie(event))
        .map(|(index, ..)| index)
        .collect();
    if tally.count().admits(spawns.len()) {
        return Ok(());
    }
    Err(Breach::new(
        format!("{} dead processes of {} were never waited for", spawns.len(), tally.server),
        [index],
    )
    .beside(spawns))
}

fn stopped_by(view: &View<'_>, server: &str, expected: &[StopSign]) -> Held {
    let newest = view.at(server).map(|(_, process, _)| process).max();
    let (mut signs, mut proof, mut ended) = (Vec::new(), Vec::new(), false);
    for (index, _, event) in view.at(server).filter(|(_, process, _)| Some(*process) == newest) {
        ended |= matches!(event, ServerEvent::Exited { .. });
        let sign = match event {
            ServerEvent::Eof => StopSign::Eof,
            ServerEvent::Sigterm => StopSign::Sigterm,
            ServerEvent::Exited { scripted: false } => StopSign::Sigkill,
            _ => continue,
        };
        if !signs.contains(&sign) {
            signs.push(sign);
            proof.push(index);
        }
    }
    let happened = match (ended, signs.as_slice()) {
        (true, signs) if signs == expected => return Ok(()),
        (true, []) => return Err(Breach::undecided(format!("{server} ended by itself"))),
        (true, signs) => format!("{server} was stopped by {}", StopSign::in_words(signs)),
        (false, []) => format!("{server} is still running, and was never asked to stop"),
        (false, signs) => format!("{server} is still running after {}", StopSign::in_words(signs)),
    };
    Err(Breach::new(happened, proof))
}

fn environment(view: &View<'_>, server: &str, expected: &BTreeMap<String, Option<String>>) -> Held {
    let mut verdict = Err(Breach::undecided(format!("{server} was never started")));
    for (index, _, event) in view.at(server) {
        let ServerEvent::Spawned { env, .. } = event else { continue };
        if let Some((name, _)) =
            expected.iter().find(|(name, value)| env.get(*name) != value.as_ref())
        {
            let found = env.get(name).map_or_else(
                || format!("without {name}"),
                |value| format!("with {name}={value:?}"),
            );
            return Err(Breach::proven(format!("{server} was started {found}"), [index]));
        }
        verdict = Ok(());
    }
    verdict
}

fn orderly_handshake(view: &View<'_>, server: &str) -> Held {
    #[derive(Clone, Copy, Default)]
    enum FakeServers {
        #[default]
        Fresh,
        Answered,
        Open,
    }
    let mut stages: BTreeMap<u32, FakeServers> = BTreeMap::new();
    for (index, process, event) in view.at(server) {
        let fakes = stages.entry(process).or_default();
        match (event, *fakes) {
            (ServerEvent::Sent { message: Outbound::Handshake, .. }, FakeServers::Fresh) => {
                *fakes = FakeServers::Answered
            }
            (
                ServerEvent::Received { message: Inbound::Initialized, .. },
                FakeServers::Answered,
            ) => *fakes = FakeServers::Open,
            (
                ServerEvent::Received {
                    message:
                        message @ (Inbound::Initialized | Inbound::List { .. } | Inbound::Call { .. }),
                    ..
                },
                FakeServers::Fresh | FakeServers::Answered,
            ) => {
                let earlier = view
                    .at(server)
                    .filter(|(at, other, _)| *other == process && *at < index)
                    .map(|(at, ..)| at);
                return Err(Breach::proven(
                    format!("{server}#{process} got {message} before the handshake was complete"),
                    [index],
                )
                .beside(earlier));
            }
            _ => {}
        }
    }
    Ok(())
}

fn keeps_to_capabilities(view: &View<'_>, server: &str) -> Held {
    let families = [
        ("tools/", Capability::Tools),
        ("resources/", Capability::Resources),
        ("prompts/", Capability::Prompts),
    ];
    let declares = |capability| {
        view.scenario.servers.get(server).is_some_and(|script| script.declares(capability))
    };
    view.at(server).try_for_each(|(index, _, event)| {
        let method = match event {
            ServerEvent::Received { message: Inbound::List { .. }, .. } => "tools/list",
            ServerEvent::Received { message: Inbound::Call { tool, .. }, .. } => {
                tool.strip_prefix('@').unwrap_or("tools/call")
            }
            ServerEvent::Received { message: Inbound::Other { method }, .. } => method,
            _ => return Ok(()),
        };
        let is_never_declared = method.starts_with("logging/") || method.starts_with("completion/");
        if is_never_declared
            || families
                .iter()
                .any(|(prefix, capability)| method.starts_with(prefix) && !declares(*capability))
        {
            return Err(Breach::proven(
                format!("{server} got {method}, which it did not declare"),
                [index],
            ));
        }
        Ok(())
    })
}
