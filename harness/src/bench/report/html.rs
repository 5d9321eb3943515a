//! The page of a benchmark: each measure's table, and its latency curves.

use std::io;

use clap::ValueEnum;
use serde_json::{Value, json};

use super::compare::Comparison;
use super::units::time;
use super::{Report, Row};
use crate::bench::{DIRECT, Measure};
use crate::report::format::html::render_page;
use crate::types::text::{joined, with_version};

/// The plot inside a chart, which is 400 by 240.
const LEFT: f64 = 58.0;
const WIDTH: f64 = 318.0;
const BOTTOM: f64 = 210.0;
const HEIGHT: f64 = 200.0;
/// How many classes page.css has for a subject's curve, from `look0` on.
const CURVE_STYLES: usize = 12;
/// A chart is drawn only if one of its rows has this many samples.
const MIN_SAMPLES: u64 = 20;

impl Report {
    pub(crate) fn to_html(&self, comparison: Option<&Comparison>) -> io::Result<String> {
        let has_rows = |measure: &&Measure| self.results.iter().any(|row| row.measure == **measure);
        let section = |&measure: &Measure| {
            let trials = self.results.chunk_by(|one, other| one.trial() == other.trial());
            let charts = trials
                .filter(|rows| rows[0].measure == measure)
                .filter_map(|rows| self.chart(rows));
            json!({"table": self.table(measure), "charts": Value::from_iter(charts)})
        };
        let subjects = self.subjects.iter().map(|it| with_version(&it.name, it.version.as_deref()));
        let page = json!({
            "subjects": joined(subjects, ", "),
            "conditions": self.bench.to_string(),
            "bench": self.bench,
            "comparison": comparison.map(|it| json!({"text": it.to_string(), "is_clean": it.regressions.is_empty() && it.without_floor.is_empty()})),
            "sections": Value::from_iter(Measure::value_variants().iter().filter(has_rows).map(section)),
        });
        render_page(include_str!("bench.html"), "", page, "null")
    }

    /// Latency by percentile. Both axes are logarithmic, so p90, p99 and p99.9 are evenly spaced.
    fn chart(&self, rows: &[Row]) -> Option<Value> {
        rows.iter().find(|row| row.samples >= MIN_SAMPLES)?;
        let drawn = Vec::from_iter(rows.iter().filter(|row| !row.curve.is_empty()));
        let nines = |share: f64| -(1.0 - share).log10();
        let points = || drawn.iter().flat_map(|row| &row.curve);
        let decades = || points().map(|(_, seconds)| seconds.max(1e-9).log10());
        let lowest = decades().reduce(f64::min)?.floor();
        let highest = decades().reduce(f64::max)?.ceil().max(lowest + 1.0);
        let rarest = points().map(|(share, _)| nines(*share) - 1e-6).reduce(f64::max)?.ceil();
        let x = |nines: f64| (LEFT + WIDTH * nines / rarest).round();
        let y = |decade: f64| (BOTTOM - HEIGHT * (decade - lowest) / (highest - lowest)).round();

        let curve = |row: &&Row| {
            let place = |(share, seconds): &(f64, f64)| {
                format!("{},{}", x(nines(*share)), y(seconds.log10()))
            };
            let position = self.subjects.iter().position(|subject| subject.name == row.subject);
            let look = position
                .map_or(DIRECT.to_owned(), |position| format!("look{}", position % CURVE_STYLES));
            json!({"subject": row.subject, "look": look, "points": joined(row.curve.iter().map(place), " ")})
        };
        let share_tick = |nines: usize| {
            let label = match nines {
                0 => "min".to_owned(),
                1 => "p90".to_owned(),
                _ => format!("p99.{}", "9".repeat(nines - 2)).trim_end_matches('.').to_owned(),
            };
            (x(nines as f64), label)
        };
        let time_tick = |decade: i32| (y(decade.into()), time(10_f64.powi(decade)));
        Some(json!({
            "title": rows[0].case(),
            "plot": {"left": LEFT, "right": LEFT + WIDTH, "top": BOTTOM - HEIGHT, "bottom": BOTTOM},
            "shares": Vec::from_iter((0..=rarest as usize).map(share_tick)),
            "times": Vec::from_iter((lowest as i32..=highest as i32).map(time_tick)),
            "curves": Value::from_iter(drawn.iter().map(curve)),
        }))
    }
}
