//! Self-contained HTML pages: one run with its sequence diagrams, or a matrix of several.
//!
//! Each page is a template that extends page.html, and a script.

mod diagram;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use touchstone_support::text::clip;

use crate::report::baseline::BaselineStatus;
use crate::report::coverage::Coverage;
use crate::report::matrix::Matrix;
use crate::report::model::{Report, ResultRecord, area_of};
use crate::types::text::sanitize_lines;
use crate::types::{Basis, Verdict};

const STYLE: &str = include_str!("page.css");
const MAX_TEXT_CHARS: usize = 10_000;
const STDERR_LINES: usize = 20;

/// The page of one run. A result has a diagram of its evidence, and of its history if it has one.
pub(crate) fn render(report: &Report) -> io::Result<String> {
    // What needs attention comes first.
    let mut results: Vec<&ResultRecord> = report.results.iter().collect();
    results.sort_by_key(|result| {
        (!["new", "stale"].contains(&baseline_label(result)), Reverse(result.verdict.rank()))
    });
    let choices =
        |of: fn(&ResultRecord) -> &str| BTreeSet::from_iter(report.results.iter().map(of));
    let coverage = Coverage::of(report);
    let exclusions = coverage.exclusions.iter();
    let exclusions = exclusions.map(|it| json!({"sentence": it.sentence(), "ids": it.whole}));
    let page = json!({
        "title": report.title(),
        "identity": report.identity(),
        "config": report.config(),
        "seconds": format!("{:.1}", report.run.seconds),
        "counts": report.summary.by_verdict(),
        "summary": report.summary,
        "is_full": coverage.is_full(),
        "headline": coverage.headline(),
        "exclusions": exclusions.collect::<Value>(),
        "missing_shards": report.missing_shards(),
        "choices": [
            ("area", choices(|result| area_of(&result.id))),
            ("transport", choices(|result| &result.transport)),
            ("revision", choices(|result| &result.revision)),
        ],
        "results": results.iter().map(|result| row(report, result)).collect::<Value>(),
    });
    let data = diagram::data(&report.subject.role, &results)?;
    render_page(include_str!("run.html"), include_str!("run.js"), page, &data)
}

fn row(report: &Report, result: &ResultRecord) -> Value {
    let finding = result.finding.as_ref();
    let bases = match finding.and_then(|finding| finding.basis.as_ref()) {
        Some(basis) => std::slice::from_ref(basis),
        None => result.bases.as_slice(),
    };
    let describe = |basis: &Value| {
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
        "own": report.is_own(&result.id),
        "seconds": format!("{:.1}", result.seconds),
        "attempts": result.attempts,
        "standing": baseline_label(result),
        "baseline": result.baseline,
        "bases": bases.iter().map(describe).collect::<Value>(),
        "finding": finding.map(|it| json!({
            "expected": it.expected, "happened": it.happened, "line": it.line, "round": it.round,
        })),
        "stderr": stderr[stderr.len().saturating_sub(STDERR_LINES)..],
        "rerun": result.rerun,
    })
}

pub(crate) fn render_matrix(matrix: &Matrix) -> io::Result<String> {
    render_page(include_str!("matrix.html"), include_str!("matrix.js"), json!(matrix), "null")
}

/// The value that the page's Baseline filter matches.
fn baseline_label(result: &ResultRecord) -> &'static str {
    match (&result.baseline, result.verdict) {
        (Some(BaselineStatus::Known { .. }), _) => "known",
        (Some(BaselineStatus::Stale { .. }), _) => "stale",
        (None, Verdict::Pass | Verdict::Unsupported) => "",
        (None, Verdict::Fail | Verdict::Inconclusive | Verdict::Error) => "new",
    }
}

/// Fills `template` with the fields of `page`. `data` is JSON for `script` to read. The page's
/// Content-Security-Policy allows only this script and page.css.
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

/// The template escapes markup. This also spells out control characters, and cuts long strings.
fn sanitize_strings(value: &mut Value) {
    match value {
        Value::String(text) => *text = sanitize_lines(&clip(text, MAX_TEXT_CHARS)),
        Value::Array(items) => items.iter_mut().for_each(sanitize_strings),
        Value::Object(fields) => fields.values_mut().for_each(sanitize_strings),
        Value::Null | Value::Bool(_) | Value::Number(_) => {}
    }
}
