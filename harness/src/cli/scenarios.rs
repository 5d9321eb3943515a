//! `touchstone list` and `touchstone show`.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use touchstone_support::text::printable;

use super::print_out;
use crate::report;
use crate::scenario::{Body, Scenario, Suite};
use crate::types::InputError;
use crate::types::text::listed;

pub(super) fn list(patterns: &[String], as_json: bool) -> Result<(), InputError> {
    let suite = Suite::shipped()?.select(patterns)?;
    if as_json {
        print_out(format!(
            "{:#}",
            suite.scenarios().map(|scenario| describe(scenario)).collect::<Value>()
        ));
        return Ok(());
    }
    let width = suite.scenarios().map(|scenario| scenario.id.chars().count()).max().unwrap_or(0);
    for scenario in suite.scenarios() {
        let kinds: BTreeSet<&str> = scenario.bases().iter().map(|basis| basis.kind()).collect();
        print_out(format!(
            "{:width$}  {} [{}]",
            scenario.id,
            printable(&scenario.title),
            Vec::from_iter(kinds).join(", ")
        ));
    }
    Ok(())
}

pub(super) fn catalogue(patterns: &[String]) -> Result<(), InputError> {
    print_out(report::catalogue(&Suite::shipped()?.select(patterns)?));
    Ok(())
}

pub(super) fn show(id: String) -> Result<(), InputError> {
    for (index, scenario) in Suite::shipped()?.select(&[id])?.scenarios().enumerate() {
        print_out(format!(
            "{}{}\n  Rule      {}",
            if index == 0 { "" } else { "\n" },
            scenario.id,
            printable(&scenario.title)
        ));
        for basis in scenario.bases() {
            print_out(format!("  Basis     {}", printable(&basis.to_string())));
        }
        let needs = match &scenario.body {
            Body::Dialogue(dialogue) if dialogue.calls_named_tool() => {
                format!("a {}, and --tool", scenario.role)
            }
            Body::Dialogue(_) => format!("a {}", scenario.role),
            Body::Host(_) => listed(&Vec::from_iter(&scenario.needs)),
        };
        print_out(format!("  Needs     {needs}"));
        print_out(format!(
            "  Runs on   {}; MCP {}\n",
            listed(&Vec::from_iter(scenario.transports())),
            listed(&Vec::from_iter(scenario.revisions()))
        ));
        // A failure names its step by line.
        for (number, line) in (1..).zip(scenario.source.text.lines()) {
            print_out(format!("{number:4} | {}", printable(line)).trim_end());
        }
    }
    Ok(())
}

fn describe(scenario: &Scenario) -> Value {
    json!({
        "id": scenario.id,
        "area": scenario.area(),
        "role": scenario.role,
        "title": scenario.title,
        "bases": scenario.bases(),
        "needs": scenario.needs,
        "transports": scenario.transports(),
        "revisions": scenario.revisions(),
    })
}
