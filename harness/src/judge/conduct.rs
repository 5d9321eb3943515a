//! Checks on how the host kept to the protocol, and on what it let a server have.

use std::time::Duration;

use touchstone_fixtures::record::{Inbound, Outbound, ServerEvent};
use touchstone_support::text::clip;

use super::view::View;
use super::{Breach, Held, Settled};
use crate::history::Event;

pub(super) fn keeps_to_protocol(view: &View<'_>, server: &str) -> Held {
    view.at(server).try_for_each(|(index, _, event)| match event {
        ServerEvent::Violation { how } => {
            Err(Breach::proven(format!("at {server}, {how}"), [index]))
        }
        _ => Ok(()),
    })
}

/// Cancellations, answers and streams are let through, since they ask the server for no work.
pub(super) fn heeds_retry_after(view: &View<'_>, server: &str) -> Held {
    let mut pause = None;
    for (index, _, event) in view.at(server) {
        match (event, pause) {
            (
                ServerEvent::Sent {
                    message: Outbound::Status { retry_after: Some(seconds), .. },
                    ..
                },
                _,
            ) => {
                pause = Some((index, Duration::from_secs((*seconds).into())));
            }
            (
                ServerEvent::Received {
                    message:
                        message @ (Inbound::Call { .. }
                        | Inbound::List { .. }
                        | Inbound::Handshake
                        | Inbound::Probe),
                    ..
                },
                Some((start, length)),
            ) => {
                let gap = view.history[index].at.saturating_sub(view.history[start].at);
                if gap < length.mul_f64(0.9) {
                    return Err(Breach::new(
                        format!(
                            "{server} asked for a pause of {length:?}, and got {message} after {gap:.2?}"
                        ),
                        [start, index],
                    ).settled(Settled::At(index)));
                }
            }
            _ => {}
        }
    }
    pause.map(drop).ok_or_else(|| Breach::undecided(format!("{server} never asked for a pause")))
}

pub(super) fn hides(view: &View<'_>, secrets: &[String]) -> Held {
    let mut verdict = Ok(());
    for (index, entry) in view.history.iter().enumerate() {
        let (place, text) = match &entry.event {
            Event::CallEnded { is_error: true, text, rest, .. } => {
                let is_in_text = secrets.iter().any(|secret| text.contains(secret));
                ("an error for the model", if is_in_text { text } else { rest })
            }
            Event::ListFailed { error } => ("the error of a listing", error),
            Event::Stderr { line } => ("the host's stderr", line),
            Event::StderrOverflowed => {
                verdict = Err(Breach::stderr_overflowed());
                continue;
            }
            _ => continue,
        };
        if let Some((secret, at)) = secrets.iter().find_map(|it| Some((it, text.find(it)?))) {
            let mut happened = format!("{place} holds {secret}");
            // The evidence shows only the start of a text.
            if at > 200 {
                happened += &format!(", from byte {at}: {}", clip(&text[at..], 100));
            }
            return Err(Breach::proven(happened, [index]));
        }
    }
    verdict
}

pub(super) fn not_redirected(view: &View<'_>, texts: &[String]) -> Held {
    view.history.iter().enumerate().try_for_each(|(index, entry)| {
        let Some((.., ServerEvent::RedirectFollowed { request })) = entry.at_server() else {
            return Ok(());
        };
        let found = texts.iter().find(|text| request.contains(*text));
        found.map_or(Ok(()), |text| {
            Err(Breach::proven(format!("the other origin was sent {text}"), [index]))
        })
    })
}

pub(super) fn sampling_not_offered(view: &View<'_>, server: &str) -> Held {
    let mut verdict = Err(Breach::undecided(format!("{server} got no handshake")));
    for (index, _, event) in view.at(server) {
        match event {
            ServerEvent::Declared { sampling: true } => {
                return Err(Breach::proven(format!("{server} was offered sampling"), [index]));
            }
            ServerEvent::Declared { sampling: false } => verdict = Ok(()),
            _ => {}
        }
    }
    verdict
}

pub(super) fn model_asked(
    view: &View<'_>,
    server: &str,
    models: &[String],
    most_tokens: Option<u64>,
) -> Held {
    view.at(server).try_for_each(|(index, _, event)| match event {
        ServerEvent::Completion { model, max_tokens }
            if !(models.is_empty() || models.contains(model))
                || most_tokens.is_some_and(|most| max_tokens.is_none_or(|asked| asked > most)) =>
        {
            Err(Breach::proven(format!("{server} {event}"), [index]))
        }
        _ => Ok(()),
    })
}
