use std::time::Duration;

use tokio::time::Instant;

use crate::config::BreakerConfig;

/// Leave for one call to go ahead. Each must come back through [`Breaker::on_end`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    Normal,
    Probe,
}

/// What a call showed of the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// Any answer, an error included.
    Answered,
    Unanswered,
    /// The caller gave up, or the call never left the queue.
    Nothing,
}

#[derive(Debug)]
pub(crate) struct Breaker {
    config: BreakerConfig,
    state: State,
}

#[derive(Clone, Copy, Debug)]
enum State {
    Closed { failures: u32 },
    Open { until: Instant },
    Probing,
}

impl Breaker {
    pub(crate) fn new(config: BreakerConfig) -> Self {
        Self { config, state: State::Closed { failures: 0 } }
    }

    /// A pass, or else the time left of the cooldown.
    pub(crate) fn admit(&mut self, now: Instant) -> Result<Pass, Duration> {
        match self.state {
            State::Closed { .. } => Ok(Pass::Normal),
            State::Open { until } if now < until => Err(until - now),
            State::Open { .. } => {
                self.state = State::Probing;
                Ok(Pass::Probe)
            }
            State::Probing => Err(Duration::ZERO),
        }
    }

    pub(crate) fn on_end(&mut self, pass: Pass, evidence: Evidence, now: Instant) {
        let open = State::Open { until: now + self.config.cooldown };
        self.state = match (self.state, pass, evidence) {
            (State::Closed { .. }, _, Evidence::Answered) => State::Closed { failures: 0 },
            (State::Closed { failures }, _, Evidence::Unanswered)
                if failures + 1 >= self.config.threshold =>
            {
                open
            }
            (State::Closed { failures }, _, Evidence::Unanswered) => {
                State::Closed { failures: failures + 1 }
            }
            (State::Probing, Pass::Probe, Evidence::Answered) => State::Closed { failures: 0 },
            (State::Probing, Pass::Probe, Evidence::Unanswered) => open,
            // The next caller takes over the probe.
            (State::Probing, Pass::Probe, Evidence::Nothing) => State::Open { until: now },
            // A call from before the breaker opened neither closes it nor prolongs the cooldown.
            (state, ..) => state,
        };
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn any_evidence() -> impl Strategy<Value = Evidence> {
        prop_oneof![1 => Just(Evidence::Answered), 4 => Just(Evidence::Unanswered), 1 => Just(Evidence::Nothing)]
    }

    proptest! {
        #[test]
        fn it_opens_exactly_when_enough_calls_in_a_row_go_unanswered(
            threshold in 1..6u32,
            calls in prop::collection::vec(any_evidence(), 0..40),
        ) {
            let now = Instant::now();
            let mut breaker = Breaker::new(BreakerConfig { threshold, ..BreakerConfig::default() });
            for (index, evidence) in calls.iter().enumerate() {
                let since_answer = calls[..index].iter().rev().take_while(|earlier| **earlier != Evidence::Answered);
                let in_a_row = since_answer.filter(|earlier| **earlier == Evidence::Unanswered).count();
                if in_a_row >= threshold as usize {
                    prop_assert_eq!(breaker.admit(now), Err(Duration::from_secs(60)));
                    break;
                }
                prop_assert_eq!(breaker.admit(now), Ok(Pass::Normal));
                breaker.on_end(Pass::Normal, *evidence, now);
            }
        }

        /// Calls start and end in any order, at any times.
        #[test]
        fn one_probe_at_a_time_and_never_stuck_open(
            moves in prop::collection::vec((0..45u64, prop::option::of((any::<prop::sample::Index>(), any_evidence()))), 0..80),
        ) {
            let mut now = Instant::now();
            let mut breaker = Breaker::new(BreakerConfig::default());
            let mut under_way: Vec<Pass> = Vec::new();
            let mut refused_until = now;
            for (seconds, ending) in moves {
                now += Duration::from_secs(seconds);
                match ending {
                    Some((which, evidence)) if !under_way.is_empty() => {
                        breaker.on_end(under_way.remove(which.index(under_way.len())), evidence, now);
                    }
                    _ => match breaker.admit(now) {
                        Ok(pass) => {
                            prop_assert!(now >= refused_until, "admitted before the time that it announced");
                            prop_assert!(!under_way.contains(&Pass::Probe), "admitted beside a probe");
                            under_way.push(pass);
                        }
                        Err(left) => refused_until = now + left,
                    },
                }
            }
            for pass in under_way {
                breaker.on_end(pass, Evidence::Nothing, now);
            }
            now += Duration::from_secs(60);
            let pass = breaker.admit(now).unwrap();
            breaker.on_end(pass, Evidence::Answered, now);
            prop_assert_eq!(breaker.admit(now), Ok(Pass::Normal));
        }
    }

    #[test]
    fn a_failed_probe_starts_a_full_cooldown() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let mut breaker = Breaker::new(BreakerConfig::default());
        (0..3).for_each(|_| breaker.on_end(Pass::Normal, Evidence::Unanswered, start));
        assert_eq!(breaker.admit(at(59)), Err(Duration::from_secs(1)));
        assert_eq!(breaker.admit(at(60)), Ok(Pass::Probe));
        breaker.on_end(Pass::Probe, Evidence::Unanswered, at(70));
        assert_eq!(breaker.admit(at(70)), Err(Duration::from_secs(60)));
    }
}
