//! An entry's `breaker` and `reconnect` sections: what the host does when a server fails.

use std::time::Duration;

use crate::config::document::{LineError, Section};

/// When calls to a server stop being sent, and for how long.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BreakerConfig {
    /// How many calls in a row must go unanswered.
    pub threshold: u32,
    /// How long calls are refused before one is tried again.
    pub cooldown: Duration,
}

impl Default for BreakerConfig {
    fn default() -> Self {
        Self { threshold: 3, cooldown: Duration::from_secs(60) }
    }
}

impl BreakerConfig {
    pub(super) fn read(section: Section<'_>) -> Result<Self, LineError> {
        let section = section.with_known_keys(&["threshold", "cooldown_seconds"]);
        let defaults = Self::default();
        Ok(Self {
            threshold: section.get("threshold").count(1)?.unwrap_or(defaults.threshold),
            cooldown: section.get("cooldown_seconds").seconds()?.unwrap_or(defaults.cooldown),
        })
    }
}

/// How a server that is down is tried again.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReconnectConfig {
    /// The pause before the first retry. It doubles with each further one.
    pub initial_backoff: Duration,
    /// The longest pause. A connection that lasts this long also resets the count of retries.
    pub max_backoff: Duration,
    /// Retries for a server that has never connected.
    pub initial_retries: u32,
    /// Retries for a server that has.
    pub max_retries: u32,
    /// The pause between attempts once the retries are spent.
    pub probe_interval: Duration,
}

impl Default for ReconnectConfig {
    fn default() -> Self {
        Self {
            initial_backoff: Duration::from_secs(1),
            max_backoff: Duration::from_secs(60),
            initial_retries: 3,
            max_retries: 5,
            probe_interval: Duration::from_secs(300),
        }
    }
}

impl ReconnectConfig {
    pub(super) fn read(section: Section<'_>) -> Result<Self, LineError> {
        let section = section.with_known_keys(&[
            "initial_backoff_seconds",
            "max_backoff_seconds",
            "initial_retries",
            "max_retries",
            "probe_interval_seconds",
        ]);
        let seconds = |key| section.get(key).positive_seconds();
        let (count, defaults) = (|key| section.get(key).count(0), Self::default());
        Ok(Self {
            initial_backoff: seconds("initial_backoff_seconds")?
                .unwrap_or(defaults.initial_backoff),
            max_backoff: seconds("max_backoff_seconds")?.unwrap_or(defaults.max_backoff),
            initial_retries: count("initial_retries")?.unwrap_or(defaults.initial_retries),
            max_retries: count("max_retries")?.unwrap_or(defaults.max_retries),
            probe_interval: seconds("probe_interval_seconds")?.unwrap_or(defaults.probe_interval),
        })
    }

    /// The pause before retry number `retry`, counted from 1. `jitter`, from 0 to 1, takes up to a
    /// fifth off, so that hosts which lost one server together do not return to it together.
    pub(crate) fn pause(&self, retry: u32, jitter: f64) -> Duration {
        let doubled =
            self.initial_backoff.saturating_mul(2u32.saturating_pow(retry.saturating_sub(1)));
        doubled.min(self.max_backoff).mul_f64(1.0 - 0.2 * jitter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_from_a_second_to_a_minute() {
        let pauses = [1, 2, 3, 6, 7, u32::MAX]
            .map(|retry| ReconnectConfig::default().pause(retry, 0.0).as_secs());
        assert_eq!(pauses, [1, 2, 4, 32, 60, 60]);
        assert_eq!(ReconnectConfig::default().pause(7, 1.0).as_secs(), 48);
    }
}
