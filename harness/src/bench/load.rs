//! The ways in which calls are made and timed.

use std::pin::pin;
use std::time::Duration;

use hdrhistogram::Histogram;
use tokio::time::{Instant, sleep, timeout};
use touchstone_fixtures::timing::Timing;

use super::error::BenchError;
use super::payload::{HEAD_BYTES, Payload};
use super::session::Session;

/// A sleeping thread wakes up to this late, so the rest of a wait is spent awake.
const WAKE_UP_DELAY: Duration = Duration::from_micros(200);
/// Lets a host finish with a server that has gone, and gives every contender the same cold start.
const SETTLE_TIME: Duration = Duration::from_millis(100);

/// Between the calls to a server that may be someone's real one.
const GENTLE_PAUSE: Duration = Duration::from_millis(50);

/// What has been measured for one row.
#[derive(Clone)]
pub(super) struct Samples {
    /// In nanoseconds. `None` until there is one.
    pub(super) times: Option<Histogram<u64>>,
    /// How long calls were made without a pause.
    pub(super) busy: Duration,
    pub(super) memory: Option<u64>,
}

impl Samples {
    pub(super) const EMPTY: Self = Self { times: None, busy: Duration::ZERO, memory: None };

    pub(super) fn record(&mut self, time: Duration) {
        self.times = self.times.take().or_else(|| Histogram::new(3).ok());
        if let Some(times) = &mut self.times {
            // It grows as it must, so it takes any time that a run can last.
            let _ = times.record(time.as_nanos() as u64);
        }
    }
}

impl Session {
    /// Keeps so many calls under way for `length`. It makes that many at least.
    pub(super) async fn closed_loop(
        &mut self,
        payload: &Payload,
        in_flight: usize,
        length: Duration,
        samples: &mut Samples,
    ) -> Result<(), BenchError> {
        let start = Instant::now();
        (0..in_flight).for_each(|_| self.call(payload, None));
        while self.calls_in_flight() > 0 {
            let [sent, ended] = self.next_reply(payload).await?;
            samples.record(ended - sent);
            if self.is_gentle {
                sleep(GENTLE_PAUSE).await;
            }
            if ended - start < length && !self.is_spent() {
                self.call(payload, None);
            }
        }
        samples.busy += start.elapsed();
        Ok(())
    }

    /// Makes each call when it is due, whatever has become of the earlier ones, and times it from
    /// then. So a stall counts against every call that it delays, and not against one alone.
    pub(super) async fn fixed_rate(
        &mut self,
        payload: &Payload,
        rate: u32,
        length: Duration,
        samples: &mut Samples,
    ) -> Result<(), BenchError> {
        let start = Instant::now();
        for number in 0..((length.as_secs_f64() * f64::from(rate)) as u32).max(1) {
            let due = start + Duration::from_secs(number.into()) / rate;
            let mut is_due = pin!(exactly_until(due));
            loop {
                tokio::select! {
                    biased;
                    reply = self.next_reply(payload), if self.calls_in_flight() > 0 => {
                        let [due, ended] = reply?;
                        samples.record(ended - due);
                    }
                    () = &mut is_due => break self.call(payload, Some(due)),
                }
            }
        }
        while self.calls_in_flight() > 0 {
            let [due, ended] = self.next_reply(payload).await?;
            samples.record(ended - due);
        }
        Ok(())
    }

    /// The time for a call of a server that was stopped for being idle.
    pub(super) async fn wake(&mut self) -> Result<Duration, BenchError> {
        if self.is_direct() {
            self.servers.end().await;
        }
        // The reply to the last call may have overtaken the news that its server has started.
        sleep(SETTLE_TIME).await;
        let limit = self.timings.get(Timing::Idle) + self.call_timeout();
        timeout(limit, self.servers.monitor.all_gone()).await.map_err(|_| {
            BenchError::Failed(format!("it has not stopped the idle server after {limit:.0?}"))
        })?;
        sleep(SETTLE_TIME).await;
        if !self.servers.monitor.processes().is_empty() {
            return Err(BenchError::Failed(
                "it starts the idle server again with no call".to_owned(),
            ));
        }
        let start = Instant::now();
        Ok(self.call_a_server_that_is_gone().await? - start)
    }

    /// The time from a server's death to the first answer of the next.
    pub(super) async fn recover(&mut self) -> Result<Duration, BenchError> {
        sleep(SETTLE_TIME).await;
        if self.servers.monitor.processes().is_empty() {
            return Err(BenchError::Unsupported(
                "it keeps no server running between calls".to_owned(),
            ));
        }
        let (start, mut pause) = (Instant::now(), Duration::from_millis(2));
        let crashed = timeout(self.call_timeout(), self.servers.monitor.crash()).await;
        crashed.map_err(|_| BenchError::Failed("its server cannot be killed".to_owned()))?;
        loop {
            match self.call_a_server_that_is_gone().await {
                Err(BenchError::Refused(_)) if start.elapsed() < self.call_timeout() => {}
                Err(BenchError::Refused(last)) => {
                    let limit = self.call_timeout();
                    return Err(BenchError::Failed(format!(
                        "it has not recovered after {limit:.0?}: {last}"
                    )));
                }
                outcome => return Ok(outcome? - start),
            }
            // Tries are few, so that they trip no breaker. A server's return brings the next forward.
            let _ = timeout(self.timings.get(Timing::Settle), self.servers.monitor.listed()).await;
            sleep(pause).await;
            pause = (pause * 4).min(self.timings.get(Timing::Settle));
        }
    }

    async fn call_a_server_that_is_gone(&mut self) -> Result<Instant, BenchError> {
        if self.is_direct() {
            self.reconnect().await?;
        }
        let payload = Payload::new(HEAD_BYTES);
        self.call(&payload, None);
        Ok(self.next_reply(&payload).await?[1])
    }
}

/// Tokio's own timer is up to a millisecond late, which would be most of a fast host's figure.
async fn exactly_until(due: Instant) {
    if let Some(nap) = (due - Instant::now()).checked_sub(WAKE_UP_DELAY) {
        let _ = tokio::task::spawn_blocking(move || std::thread::sleep(nap)).await;
    }
    while Instant::now() < due {
        tokio::task::yield_now().await;
    }
}
