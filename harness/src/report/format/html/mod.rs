//! Self-contained pages: one run with its diagrams, or a matrix.

mod diagram;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use touchstone_support::text::clip;

use crate::report::baseline::Expectation;
use crate::report::coverage::{Coverage, gravity};
use crate::report::model::{Report, ResultRecord, area_of};
use crate::report::{Matrix, Reporter, RunEvent, save};
use crate::types::text::sanitize_lines;
use crate::types::{Basis, Verdict};

const STYLE: &str = include_str!("page.css");
const LONGEST_TEXT: usize = 10_000;
const STDERR_LINES: usize = 20;

pub(crate) struct HtmlReport(pub(crate) PathBuf);

impl Reporter for HtmlReport {
    fn handle(&mut self, event: RunEvent<'_>) -> io::Result<()> {
        let RunEvent::Ended { plan, outcomes, length } = event else { return Ok(()) };
        let mut report = Report::of(plan, outcomes, length);
        report.add_histories(outcomes, false);
        save(&self.0, &report.to_html()?)
    }
}

impl Report {
    pub(crate) fn to_html(&self) -> io::Result<String> {
        // What needs attention comes first.
        let mut results: Vec<&ResultRecord> = self.results.iter().collect();
        results.sort_by_key(|result| {
            (!["new", "stale"].contains(&standing(result)), Reverse(gravity(result.verdict)))
        });
        let choices =
            |of: fn(&ResultRecord) -> &str| BTreeSet::from_iter(self.results.iter().map(of));
        let coverage = Coverage::of(self);
        let gaps = coverage.omissions().into_iter().enumerate().map(|(index, sentence)| {
            let ids = coverage.gaps.get(index).map(|gap| gap.whole.as_slice()).unwrap_or_default();
            json!({"sentence": sentence, "ids": ids})
        });
        let page = json!({
            "title": self.title(),
            "facts": self.identity(),
            "config": self.config(),
            "seconds": format!("{:.1}", self.run.seconds),
            "counts": self.summary.by_verdict(),
            "summary": self.summary,
            "is_full": coverage.is_full(),
            "headline": coverage.headline(),
            "gaps": gaps.collect::<Value>(),
            "missing_shards": self.missing_shards(),
            "choices": [
                ("area", choices(|result| area_of(&result.id))),
                ("transport", choices(|result| &result.transport)),
                ("revision", choices(|result| &result.revision)),
            ],
            "results": results.iter().map(|result| self.row(result)).collect::<Value>(),
        });
        let role = self.subject.role.as_deref().unwrap_or("subject");
        let data = diagram::data(role, &results)?;
        render_page(include_str!("run.html"), include_str!("run.js"), page, &data)
    }

    fn row(&self, result: &ResultRecord) -> Value {
        let finding = result.finding.as_ref();
        let bases = match finding.and_then(|finding| finding.basis.as_ref()) {
            Some(basis) => std::slice::from_ref(basis),
            None => result.bases.as_slice(),
        };
        let in_words = |basis: &Value| {
            Basis::deserialize(basis).map_or_else(|_| basis.to_string(), |basis| basis.to_string())
        };
        let stderr = finding.map(|finding| finding.stderr.as_slice()).unwrap_or_default();
        json!({
            "id": result.id,
            "area": area_of(&result.id),
            "verdict": result.verdict,
            "transport": result.transport,
            "revision": result.revision,
            "title": result.title,
            "own": self.is_own(&result.id),
            "seconds": format!("{:.1}", result.seconds),
            "attempts": result.attempts,
            "standing": standing(result),
            "baseline": result.baseline,
            "bases": bases.iter().map(in_words).collect::<Value>(),
            "finding": finding.map(|it| json!({
                "expected": it.expected, "happened": it.happened, "line": it.line, "round": it.round,
            })),
            "stderr": stderr[stderr.len().saturating_sub(STDERR_LINES)..],
            "rerun": result.rerun,
        })
    }
}

impl Matrix {
    pub(crate) fn to_html(&self) -> io::Result<String> {
        render_page(include_str!("matrix.html"), include_str!("matrix.js"), json!(self), "null")
    }
}

fn standing(result: &ResultRecord) -> &'static str {
    match (&result.baseline, result.verdict) {
        (Some(Expectation::Known { .. }), _) => "known",
        (Some(Expectation::Stale { .. }), _) => "stale",
        (None, Verdict::Pass | Verdict::Unsupported) => "",
        (None, _) => "new",
    }
}

/// `data` is JSON for the script. The page's policy admits this script and our style alone.
pub(crate) fn render_page(
    template: &str,
    script: &str,
    mut page: Value,
    data: &str,
) -> io::Result<String> {
    sanitize_strings(&mut page);
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
    page["own"] = json!({
        "style": STYLE,
        "style_hash": hash(STYLE),
        "script": script,
        "script_hash": hash(script),
        // Without a `<`, nothing in it can end its element or open a comment.
        "data": data.replace('<', "\\u003c"),
    });
    let render = || {
        let mut engine = Environment::new();
        engine.set_undefined_behavior(UndefinedBehavior::Strict);
        // A name that ends in .html turns escaping on.
        engine.add_template("page.html", include_str!("page.html"))?;
        engine.add_template("this.html", template)?;
        engine.get_template("this.html")?.render(Serde(&page))
    };
    render().map(|text| text + "\n").map_err(io::Error::other)
}

/// Escaping stops markup. This stops what would hide or reorder text, and text without end.
fn sanitize_strings(value: &mut Value) {
    match value {
        Value::String(text) => *text = sanitize_lines(&clip(text, LONGEST_TEXT)),
        Value::Array(items) => items.iter_mut().for_each(sanitize_strings),
        Value::Object(fields) => fields.values_mut().for_each(sanitize_strings),
        _ => {}
    }
}
