//! An SVG badge with the core score. It holds only our own words and numbers.

use std::io;

use crate::report::model::Report;
use crate::report::score::CoreScore;
use crate::types::{Severity, Verdict};

/// In pixels. Each text is fitted to its width, so no font is needed to measure it.
const CHARACTER_WIDTH: usize = 7;
const PADDING: usize = 12;

/// A run with no core scenario, as of a server, shows how many of its judged results passed.
pub(crate) fn render(report: &Report) -> io::Result<String> {
    let is_critical = |severity| report.causes.first().is_some_and(|it| it.severity == severity);
    let (label, message, is_whole, has_failed) = match CoreScore::of(report) {
        Some(core) => {
            let gaps = [(&core.unclaimed, "not claimed"), (&core.not_run, "not run")];
            let gaps = gaps.into_iter().filter(|(ids, _)| !ids.is_empty());
            let mut message = core.fraction();
            message.extend(gaps.map(|(ids, what)| format!(", {} {what}", ids.len())));
            let label = format!("MCP core v{}", core.version);
            (label, message, core.passed == core.of, !core.failed.is_empty())
        }
        None => {
            let judged =
                report.results.iter().filter(|it| it.verdict != Verdict::Unsupported).count();
            let (summary, partial) =
                (&report.summary, if report.run.complete { "" } else { ", partial" });
            let is_whole = summary.pass == judged && judged > 0 && report.run.complete;
            let message = format!("{}/{judged}{partial}", summary.pass);
            ("MCP results".to_owned(), message, is_whole, summary.fail > summary.advice)
        }
    };
    let colour = match (is_critical(Severity::Critical), has_failed, is_whole) {
        (true, ..) => "#b3141f",
        (_, true, _) => "#bc4c00",
        (.., true) => "#1a7f37",
        (.., false) => "#7d6608",
    };
    let [left, right] = [&label, &message].map(|text| text.len() * CHARACTER_WIDTH + PADDING);
    let text = |text: &str, start: usize, width: usize| {
        let (x, length) = (start + PADDING / 2, width - PADDING);
        format!(r#"<text x="{x}" y="14" textLength="{length}">{text}</text>"#)
    };
    let (width, texts) = (left + right, text(&label, 0, left) + &text(&message, left, right));
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img" aria-label="{label}: {message}">
<title>{label}: {message}</title>
<rect width="{width}" height="20" rx="3" fill="{colour}"/>
<path d="M{left} 0H3a3 3 0 0 0-3 3v14a3 3 0 0 0 3 3H{left}z" fill="#555"/>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">{texts}</g>
</svg>
"##
    ))
}
