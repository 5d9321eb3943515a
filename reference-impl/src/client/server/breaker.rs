//! The circuit breaker. After enough unanswered calls in a row it refuses calls for a cooldown, and
//! then lets one through as a probe. It does no I/O and is handed the time.

use std::time::Duration;

use tokio::time::Instant;

use crate::config::BreakerConfig;

/// Lets one call go ahead. Each must be returned through [`Breaker::on_end`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Permit {
    Normal,
    Probe,
}

/// What a call showed of the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Liveness {
    /// Any answer, an error included.
    Answered,
    Unanswered,
    /// The caller gave up, or the call never left the queue.
    Unknown,
}

#[derive(Debug, Default)]
pub(super) struct Breaker {
    config: BreakerConfig,
    state: State,
    /// Unanswered calls in a row, while it is closed.
    failures: u32,
}

#[derive(Clone, Copy, Debug, Default)]
enum State {
    #[default]
    Closed,
    Open {
        until: Instant,
    },
    Probing,
}

impl Breaker {
    pub(super) fn new(config: BreakerConfig) -> Self {
        Self { config, ..Self::default() }
    }

    /// A permit, or else the time left of the cooldown.
    pub(super) fn admit(&mut self, now: Instant) -> Result<Permit, Duration> {
        match self.state {
            State::Closed => Ok(Permit::Normal),
            State::Open { until } if now < until => Err(until - now),
            State::Open { .. } => {
                self.state = State::Probing;
                Ok(Permit::Probe)
            }
            State::Probing => Err(Duration::ZERO),
        }
    }

    /// Whether it is closed with no failure counted, so that an answered call changes nothing.
    pub(super) fn is_at_rest(&self) -> bool {
        matches!(self.state, State::Closed) && self.failures == 0
    }

    pub(super) fn on_end(&mut self, permit: Permit, liveness: Liveness, now: Instant) {
        let open = State::Open { until: now + self.config.cooldown };
        self.state = match (self.state, permit, liveness) {
            (State::Closed, _, Liveness::Answered)
            | (State::Probing, Permit::Probe, Liveness::Answered) => {
                self.failures = 0;
                State::Closed
            }
            (State::Closed, _, Liveness::Unanswered) => {
                self.failures += 1;
                if self.failures >= self.config.threshold { open } else { State::Closed }
            }
            (State::Probing, Permit::Probe, Liveness::Unanswered) => open,
            // The next caller takes over the probe.
            (State::Probing, Permit::Probe, Liveness::Unknown) => State::Open { until: now },
            // A call from before the breaker opened neither closes it nor prolongs the cooldown.
            (state, ..) => state,
        };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn any_liveness() -> impl Strategy<Value = Liveness> {
        prop_oneof![1 => Just(Liveness::Answered), 4 => Just(Liveness::Unanswered), 1 => Just(Liveness::Unknown)]
    }

    proptest! {
        #[test]
        fn it_opens_exactly_when_enough_calls_in_a_row_go_unanswered(
            threshold in 1..6u32,
            calls in prop::collection::vec(any_liveness(), 0..40),
        ) {
            let now = Instant::now();
            let mut breaker = Breaker::new(BreakerConfig { threshold, ..BreakerConfig::default() });
            for (index, liveness) in calls.iter().enumerate() {
                let since_answer = calls[..index].iter().rev().take_while(|earlier| **earlier != Liveness::Answered);
                let in_a_row = since_answer.filter(|earlier| **earlier == Liveness::Unanswered).count();
                if in_a_row >= threshold as usize {
                    prop_assert_eq!(breaker.admit(now), Err(Duration::from_secs(60)));
                    break;
                }
                prop_assert_eq!(breaker.admit(now), Ok(Permit::Normal));
                breaker.on_end(Permit::Normal, *liveness, now);
            }
        }

        /// Calls start and end in any order, at any times.
        #[test]
        fn one_probe_at_a_time_and_never_stuck_open(
            moves in prop::collection::vec((0..45u64, prop::option::of((any::<prop::sample::Index>(), any_liveness()))), 0..80),
        ) {
            let mut now = Instant::now();
            let mut breaker = Breaker::new(BreakerConfig::default());
            let mut under_way: Vec<Permit> = Vec::new();
            let mut refused_until = now;
            for (seconds, ending) in moves {
                now += Duration::from_secs(seconds);
                match ending {
                    Some((which, liveness)) if !under_way.is_empty() => {
                        breaker.on_end(under_way.remove(which.index(under_way.len())), liveness, now);
                    }
                    _ => match breaker.admit(now) {
                        Ok(permit) => {
                            prop_assert!(now >= refused_until, "admitted before the time that it announced");
                            prop_assert!(!under_way.contains(&Permit::Probe), "admitted beside a probe");
                            under_way.push(permit);
                        }
                        Err(left) => refused_until = now + left,
                    },
                }
            }
            for permit in under_way {
                breaker.on_end(permit, Liveness::Unknown, now);
            }
            now += Duration::from_secs(60);
            let permit = breaker.admit(now).unwrap();
            breaker.on_end(permit, Liveness::Answered, now);
            prop_assert_eq!(breaker.admit(now), Ok(Permit::Normal));
        }
    }

    #[test]
    fn a_failed_probe_starts_a_full_cooldown() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut breaker = Breaker::new(BreakerConfig::default());
        (0..3).for_each(|_| breaker.on_end(Permit::Normal, Liveness::Unanswered, start));
        assert_eq!(breaker.admit(at(59)), Err(Duration::from_secs(1)));
        assert_eq!(breaker.admit(at(60)), Ok(Permit::Probe));
        breaker.on_end(Permit::Probe, Liveness::Unanswered, at(70));
        assert_eq!(breaker.admit(at(70)), Err(Duration::from_secs(60)));
    }
}
