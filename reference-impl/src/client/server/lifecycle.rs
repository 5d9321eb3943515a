//! The state machine that decides when a server is started, stopped for idleness or age, retried,
//! and parked with its tools withdrawn. It does no I/O and is handed the time.

use std::time::Duration;

use tokio::time::Instant;

use crate::config::ReconnectConfig;

/// How long new calls may be held back, so that a server past `max_lifetime` can be stopped.
const MAX_DRAIN: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(super) struct Lifecycle {
    reconnect: ReconnectConfig,
    idle_timeout: Option<Duration>,
    max_lifetime: Option<Duration>,
    phase: Phase,
    /// Failures since the server last proved healthy. A handshake is no proof: a server in a crash
    /// loop manages one every time.
    failures: u32,
    /// It has had its restart with no pause since it last proved healthy.
    was_restarted: bool,
    ever_connected: bool,
    /// The connection is to be replaced as soon as no call or task uses it.
    must_renew: bool,
    /// It was started only to be listed, and has had no call since.
    woke_to_list: bool,
    /// Calls that have the connection.
    calls: usize,
    /// Calls that are waiting for one.
    waiting: usize,
    /// Subscriptions and tasks, which keep it from being idle.
    holds: usize,
    /// Those of them that are tasks, which a renewal would end.
    tasks: usize,
}

/// What keeps a server awake between calls.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hold {
    Subscription,
    Task,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    #[default]
    Connecting,
    Ready {
        since: Instant,
        last_used: Option<Instant>,
        has_answered: bool,
    },
    Asleep,
    Retrying {
        at: Instant,
    },
    Parked {
        probe_at: Instant,
    },
    Closed,
}

/// What the server's task does next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Next {
    Connect,
    /// Stop the process. Its tools stay listed.
    Retire,
    /// Nothing until this time, if any, or until a call comes or goes.
    Wait(Option<Instant>),
}

/// What a caller does next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Admission {
    /// Use the connection, then report [`Lifecycle::on_call_end`].
    Go,
    Wait,
    /// Wait, and ask again at this time if nothing has happened.
    WaitUntil(Instant),
    Refuse,
}

/// What follows a failure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RetryDecision {
    /// It had been healthy, so it gets one attempt with no pause, beside its retries.
    Restart,
    RetryIn(Duration),
    /// Withdraw the tools. The next attempt comes after this long.
    ParkFor(Duration),
}

impl Lifecycle {
    pub(super) fn new(
        reconnect: ReconnectConfig,
        idle_timeout: Option<Duration>,
        max_lifetime: Option<Duration>,
    ) -> Self {
        Self { reconnect, idle_timeout, max_lifetime, ..Self::default() }
    }

    pub(super) fn poll(&mut self, now: Instant) -> Next {
        match self.phase {
            Phase::Retrying { at } | Phase::Parked { probe_at: at } if now < at => {
                Next::Wait(Some(at))
            }
            Phase::Asleep if self.is_asleep() => Next::Wait(None),
            Phase::Connecting | Phase::Asleep | Phase::Retrying { .. } | Phase::Parked { .. } => {
                self.phase = Phase::Connecting;
                Next::Connect
            }
            Phase::Ready { .. } if self.must_renew && !self.is_at_work() => {
                self.phase = Phase::Connecting;
                Next::Retire
            }
            Phase::Ready { .. } => match self.retires_at() {
                Some(at) if at <= now => {
                    self.phase = Phase::Asleep;
                    self.forget_failures();
                    Next::Retire
                }
                at => Next::Wait(at),
            },
            Phase::Closed => Next::Wait(None),
        }
    }

    pub(super) fn on_connected(&mut self, now: Instant) {
        self.phase = Phase::Ready { since: now, last_used: None, has_answered: false };
        (self.ever_connected, self.must_renew) = (true, false);
    }

    /// An attempt to connect failed, or the connection was lost.
    pub(super) fn on_failure(&mut self, now: Instant, jitter: f64) -> RetryDecision {
        self.forget_failures_if_up_for(self.reconnect.max_backoff, now);
        let ReconnectConfig { max_retries, initial_retries, probe_interval, .. } = self.reconnect;
        if self.has_been_healthy(now) && max_retries > 0 {
            (self.was_restarted, self.phase) = (true, Phase::Retrying { at: now });
            return RetryDecision::Restart;
        }
        self.failures = self.failures.saturating_add(1);
        let retries = if self.ever_connected { max_retries } else { initial_retries };
        if self.failures > retries {
            self.phase = Phase::Parked { probe_at: now + probe_interval };
            return RetryDecision::ParkFor(probe_interval);
        }
        let pause = self.reconnect.pause(self.failures, jitter);
        self.phase = Phase::Retrying { at: now + pause };
        RetryDecision::RetryIn(pause)
    }

    /// The server ended the session. Unless it does so to every new one, that is no failure.
    pub(super) fn on_expiry(&mut self, now: Instant, jitter: f64) -> RetryDecision {
        self.forget_failures_if_up_for(2 * self.reconnect.initial_backoff, now);
        if self.failures > 0 {
            return self.on_failure(now, jitter);
        }
        (self.failures, self.phase) = (1, Phase::Retrying { at: now });
        RetryDecision::RetryIn(Duration::ZERO)
    }

    /// It was stopped between a `list_changed` and the listing. No call could wake it for a tool
    /// that is not published, so it is started again, but only once, or a chatty server would never
    /// stay stopped.
    pub(super) fn on_retired_unlisted(&mut self) {
        if !std::mem::replace(&mut self.woke_to_list, true) {
            self.phase = Phase::Connecting;
        }
    }

    pub(super) fn on_closed(&mut self) {
        self.phase = Phase::Closed;
    }

    pub(super) fn admit(&mut self, now: Instant, deadline: Instant) -> Admission {
        match self.phase {
            Phase::Ready { .. } if self.must_renew && !self.is_at_work() => Admission::Wait,
            Phase::Ready { since, last_used, .. } => {
                let hold =
                    last_used.and_then(|_| self.hold_for_retirement(now - since, now, deadline));
                hold.unwrap_or_else(|| {
                    self.calls += 1;
                    Admission::Go
                })
            }
            Phase::Retrying { at } if at >= deadline => Admission::Refuse,
            Phase::Connecting | Phase::Asleep | Phase::Retrying { .. } => Admission::Wait,
            Phase::Parked { .. } | Phase::Closed => Admission::Refuse,
        }
    }

    pub(super) fn on_wait_start(&mut self) {
        self.waiting += 1;
    }

    pub(super) fn on_wait_end(&mut self) {
        self.waiting -= 1;
    }

    pub(super) fn on_hold_start(&mut self, hold: Hold) {
        self.tasks += usize::from(hold == Hold::Task);
        self.holds += 1;
    }

    pub(super) fn on_hold_end(&mut self, hold: Hold, now: Instant) {
        self.tasks -= usize::from(hold == Hold::Task);
        self.holds -= 1;
        if let Phase::Ready { last_used, .. } = &mut self.phase {
            *last_used = Some(now);
        }
    }

    pub(super) fn renew(&mut self) {
        self.must_renew = true;
    }

    pub(super) fn must_renew(&self) -> bool {
        self.must_renew
    }

    pub(super) fn on_call_end(&mut self, now: Instant, answered: bool) {
        self.calls -= 1;
        self.woke_to_list = false;
        if let Phase::Ready { last_used, has_answered, .. } = &mut self.phase {
            (*last_used, *has_answered) = (Some(now), *has_answered || answered);
            if answered {
                self.forget_failures();
            }
        }
    }

    /// Whether it has been stopped for idleness or age, and no call waits for it.
    pub(super) fn is_asleep(&self) -> bool {
        self.phase == Phase::Asleep && self.waiting + self.holds == 0
    }

    pub(super) fn is_closed(&self) -> bool {
        self.phase == Phase::Closed
    }

    pub(super) fn is_busy(&self) -> bool {
        self.calls > 0
    }

    /// Whether no call or task has it or waits for it. A subscription survives a restart.
    pub(super) fn is_unused(&self) -> bool {
        self.calls + self.waiting + self.tasks == 0
    }

    pub(super) fn is_up_or_asleep(&self) -> bool {
        matches!(self.phase, Phase::Ready { .. } | Phase::Asleep)
    }

    pub(super) fn is_at_work(&self) -> bool {
        self.is_busy() || self.tasks > 0
    }

    /// Whether the end of a call can change what [`Lifecycle::poll`] says.
    pub(super) fn has_limits(&self) -> bool {
        self.idle_timeout.is_some() || self.max_lifetime.is_some() || self.must_renew
    }

    fn forget_failures_if_up_for(&mut self, length: Duration, now: Instant) {
        if matches!(self.phase, Phase::Ready { since, .. } if now - since >= length) {
            self.forget_failures();
        }
    }

    fn forget_failures(&mut self) {
        (self.failures, self.was_restarted) = (0, false);
    }

    /// Whether it has no failure to its name, and has answered a call or outlasted a first pause.
    fn has_been_healthy(&self, now: Instant) -> bool {
        let Phase::Ready { since, has_answered, .. } = self.phase else { return false };
        let has_worked = has_answered || now - since >= self.reconnect.initial_backoff;
        has_worked && self.failures == 0 && !self.was_restarted
    }

    /// Holds new calls back from a server past `max_lifetime`, which a steady flow of calls would
    /// keep for ever. While a call is running, the hold is brief and comes once in each further
    /// lifetime.
    fn hold_for_retirement(
        &self,
        age: Duration,
        now: Instant,
        deadline: Instant,
    ) -> Option<Admission> {
        let lifetime = self.max_lifetime.filter(|lifetime| age >= *lifetime)?;
        if self.calls == 0 {
            return Some(Admission::Wait);
        }
        let overdue =
            Duration::from_secs_f64(age.as_secs_f64() % lifetime.as_secs_f64().max(f64::EPSILON));
        let left = MAX_DRAIN.min(lifetime / 2).saturating_sub(overdue);
        (!left.is_zero() && now + 2 * left < deadline).then(|| Admission::WaitUntil(now + left))
    }

    fn retires_at(&self) -> Option<Instant> {
        let Phase::Ready { since, last_used, .. } = self.phase else { return None };
        // Whoever woke the server gets to use it, however short the limits are.
        if self.is_busy() || (self.waiting > 0 && last_used.is_none()) {
            return None;
        }

        let idle = self
            .idle_timeout
            .filter(|_| self.holds == 0)
            .map(|limit| last_used.unwrap_or(since) + limit);
        idle.into_iter().chain(self.max_lifetime.map(|limit| since + limit)).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn ready(idle: Option<u32>, lifetime: Option<u32>) -> (Lifecycle, impl Fn(u32) -> Instant) {
        let start = Instant::now();
        let seconds = |count| SECOND * count;
        let mut lifecycle =
            Lifecycle::new(ReconnectConfig::default(), idle.map(seconds), lifetime.map(seconds));
        lifecycle.on_connected(start);
        (lifecycle, move |count| start + SECOND * count)
    }

    fn retry(seconds: u32) -> RetryDecision {
        RetryDecision::RetryIn(SECOND * seconds)
    }

    #[test]
    fn a_server_that_never_starts_gets_three_retries_then_slow_probes() {
        let now = Instant::now();
        let mut lifecycle = Lifecycle::new(ReconnectConfig::default(), None, None);
        let parked = RetryDecision::ParkFor(SECOND * 300);
        assert_eq!(
            [(); 5].map(|()| lifecycle.on_failure(now, 0.0)),
            [retry(1), retry(2), retry(4), parked, parked]
        );
        assert_eq!(lifecycle.admit(now, now + SECOND * 999), Admission::Refuse);
        assert_eq!(lifecycle.poll(now + SECOND * 299), Next::Wait(Some(now + SECOND * 300)));
        assert_eq!(lifecycle.poll(now + SECOND * 300), Next::Connect);
    }

    #[test]
    fn a_server_that_is_retired_unlisted_is_started_again_once() {
        let (mut lifecycle, at) = ready(Some(10), None);
        let mut retire_at = |seconds| {
            assert_eq!(lifecycle.poll(at(seconds)), Next::Retire);
            lifecycle.on_retired_unlisted();
            let next = lifecycle.poll(at(seconds));
            lifecycle.on_connected(at(seconds));
            next
        };
        assert_eq!([retire_at(10), retire_at(20)], [Next::Connect, Next::Wait(None)]);
    }

    #[test]
    fn handshakes_in_a_crash_loop_do_not_refill_the_retries() {
        let (mut lifecycle, at) = ready(None, None);
        let decisions = [(); 7].map(|()| {
            lifecycle.on_connected(at(0));
            lifecycle.on_failure(at(1), 0.0)
        });
        assert_eq!(
            decisions,
            [
                RetryDecision::Restart,
                retry(1),
                retry(2),
                retry(4),
                retry(8),
                retry(16),
                RetryDecision::ParkFor(SECOND * 300)
            ]
        );
    }

    #[test]
    fn an_answer_or_a_healthy_minute_refills_the_retries() {
        let (mut lifecycle, at) = ready(None, None);
        assert_eq!(lifecycle.on_failure(at(0), 0.0), retry(1));
        lifecycle.on_connected(at(2));
        assert_eq!(lifecycle.on_failure(at(62), 0.0), RetryDecision::Restart);
        assert_eq!(lifecycle.on_failure(at(62), 0.0), retry(1));
        lifecycle.on_connected(at(63));
        lifecycle.admit(at(63), at(99));
        lifecycle.on_call_end(at(64), true);
        assert_eq!(lifecycle.on_failure(at(65), 0.0), RetryDecision::Restart);
        assert_eq!(lifecycle.poll(at(65)), Next::Connect);
    }

    #[test]
    fn a_hold_keeps_a_server_from_being_idle_and_brings_an_aged_one_back() {
        let (mut lifecycle, at) = ready(Some(1), Some(10));
        lifecycle.on_hold_start(Hold::Subscription);
        assert_eq!(lifecycle.poll(at(5)), Next::Wait(Some(at(10))));
        assert_eq!([(); 2].map(|()| lifecycle.poll(at(10))), [Next::Retire, Next::Connect]);
        lifecycle.on_connected(at(10));
        lifecycle.on_hold_end(Hold::Subscription, at(15));
        assert_eq!(lifecycle.poll(at(15)), Next::Wait(Some(at(16))));
    }

    #[test]
    fn a_renewal_waits_for_the_running_call_and_holds_back_the_next() {
        let (mut lifecycle, at) = ready(None, None);
        assert_eq!(lifecycle.admit(at(0), at(99)), Admission::Go);
        lifecycle.renew();
        assert_eq!(lifecycle.poll(at(1)), Next::Wait(None));
        lifecycle.on_call_end(at(2), true);
        assert_eq!(lifecycle.admit(at(2), at(99)), Admission::Wait);
        assert_eq!([(); 2].map(|()| lifecycle.poll(at(2))), [Next::Retire, Next::Connect]);
    }

    #[test]
    fn an_ended_session_is_renewed_at_once_unless_each_one_ends_at_once() {
        let (mut lifecycle, at) = ready(None, None);
        let decisions = [(0, 15), (15, 30), (30, 30), (32, 32)].map(|(start, end)| {
            lifecycle.on_connected(at(start));
            lifecycle.on_expiry(at(end), 0.0)
        });
        assert_eq!(decisions, [retry(0), retry(0), retry(2), retry(4)]);
    }

    #[test]
    fn a_call_does_not_wait_for_a_retry_that_comes_after_its_deadline() {
        let (mut lifecycle, at) = ready(None, None);
        lifecycle.on_failure(at(0), 0.0);
        assert_eq!(lifecycle.admit(at(0), at(2)), Admission::Wait);
        assert_eq!(lifecycle.admit(at(0), at(1)), Admission::Refuse);
    }

    #[test]
    fn limits_wait_for_the_call_and_no_longer() {
        let (mut lifecycle, at) = ready(Some(2), Some(3));
        assert_eq!(lifecycle.admit(at(1), at(99)), Admission::Go);
        assert_eq!(lifecycle.poll(at(9)), Next::Wait(None));
        lifecycle.on_call_end(at(10), true);
        assert_eq!(lifecycle.admit(at(10), at(99)), Admission::Wait);
        assert_eq!(lifecycle.poll(at(10)), Next::Retire);
    }

    #[test]
    fn overlapping_calls_are_held_back_from_an_aged_server_but_not_for_long() {
        let (mut lifecycle, at) = ready(None, Some(60));
        assert_eq!([(); 2].map(|()| lifecycle.admit(at(1), at(999))), [Admission::Go; 2]);
        lifecycle.on_call_end(at(2), true);
        assert_eq!(lifecycle.admit(at(61), at(999)), Admission::WaitUntil(at(65)));
        assert_eq!(lifecycle.admit(at(66), at(999)), Admission::Go);
        assert_eq!(lifecycle.admit(at(121), at(999)), Admission::WaitUntil(at(125)));
    }

    #[test]
    fn a_sleeping_server_wakes_only_for_a_caller_and_serves_it() {
        let (mut lifecycle, at) = ready(Some(1), Some(1));
        assert_eq!(lifecycle.poll(at(1)), Next::Retire);
        assert_eq!(lifecycle.poll(at(500)), Next::Wait(None));
        lifecycle.on_wait_start();
        assert_eq!(lifecycle.poll(at(500)), Next::Connect);
        lifecycle.on_connected(at(501));
        assert_eq!(lifecycle.poll(at(509)), Next::Wait(None));
        assert_eq!(lifecycle.admit(at(509), at(999)), Admission::Go);
    }
}
