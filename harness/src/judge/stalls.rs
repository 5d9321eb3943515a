//! What a stall of the machine excuses: a missed deadline, and never what the history proves.

use super::view::View;
use super::{Finding, Judge, always};
use crate::history::{Entry, Event};
use crate::types::Verdict;
use touchstone_fixtures::timing::Timing;

/// When a breach became certain, which says whether a stall can be its cause. The later, the less
/// it proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Settled {
    /// No timing makes it right, as when a call ran twice or a secret got out.
    Regardless,
    /// At this entry. An earlier stall may have let one of the subject's timers run out.
    At(usize),
    /// When the harness stopped waiting.
    AtDeadline,
}

/// The most tries that a sound host could have added for the stalls in a history: one for the
/// timeout that each caused, one for the recovery, and ten a second while it lasted.
pub(super) fn extra_tries(view: &View<'_>) -> usize {
    let tries = |entry: &Entry| match entry.event {
        Event::Stalled { length } => 2 + (length.as_millis() / 100) as usize,
        _ => 0,
    };
    view.history.iter().map(tries).sum()
}

impl Judge<'_> {
    /// `finding`, unless a stall may have caused it. Then it is whatever else the history proves
    /// or, failing that, inconclusive.
    pub(super) fn allow_for_stalls(
        &self,
        mut finding: Finding,
        history: &[Entry],
        host: Option<&View<'_>>,
    ) -> Finding {
        let Some(length) = self.stall_before(finding.settled, history) else { return finding };
        self.proven_failure(history, host).unwrap_or_else(|| {
            finding.verdict = Verdict::Inconclusive;
            finding.after_stall = true;
            finding.happened += &format!(
                "; but the machine stalled for {length:.1?} just before (try a lower --jobs)"
            );
            finding
        })
    }

    fn stall_before(&self, settled: Settled, history: &[Entry]) -> Option<std::time::Duration> {
        let moment = match settled {
            Settled::Regardless => return None,
            Settled::At(index) => index,
            Settled::AtDeadline => history.len().checked_sub(1)?,
        };
        let reach = 4 * self.timings.get(Timing::Timeout) + self.timings.get(Timing::Grace);
        let time = history[moment].at;
        history.iter().enumerate().rev().find_map(|(index, entry)| {
            let Event::Stalled { length } = entry.event else { return None };
            // A stall is recorded at its end, perhaps just after what it held up.
            let is_earlier = index <= moment || entry.at.saturating_sub(length / 2) < time;
            (is_earlier && entry.at + reach >= time).then_some(length)
        })
    }

    /// It looks past the first breach of a step, and into the steps that the run did not finish.
    fn proven_failure(&self, history: &[Entry], host: Option<&View<'_>>) -> Option<Finding> {
        let is_proven = |finding: &Finding| {
            finding.verdict == Verdict::Fail && finding.settled == Settled::Regardless
        };
        let of_step = |step: usize| {
            let so_far = history
                .iter()
                .position(
                    |it| matches!(it.event, Event::StepEnded { step: ended } if ended == step),
                )
                .map_or(history, |end| &history[..=end]);
            self.first_finding(so_far, step, |breach| breach.settled == Settled::Regardless)
        };
        let steps = 0..self.scenario.step_count();
        host.into_iter()
            .flat_map(|view| always::breaches(view, self.profile))
            .chain(steps.filter_map(of_step))
            .find(is_proven)
    }
}
