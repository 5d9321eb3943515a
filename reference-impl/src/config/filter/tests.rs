//! Tests of which tools a filter offers, hides and guards.

use proptest::prelude::*;

use super::*;

const TOOLS: [&str; 5] = ["delete", "delete_repo", "list-issues", "read", "wipeDisk"];

fn set(names: &[&str]) -> BTreeSet<String> {
    names.iter().map(ToString::to_string).collect()
}

fn hidden(include: Option<&[&str]>, exclude: &[&str]) -> String {
    let filter =
        ToolFilter { include: include.map(set), exclude: set(exclude), ..ToolFilter::default() };
    let tools = set(&TOOLS);
    let filtered = filter.apply("my-srv", &tools);
    Vec::from_iter(TOOLS.into_iter().filter(|tool| !filtered.admits(tool))).join(" ")
}

#[test]
fn an_exclude_that_matches_nothing_hides_what_it_was_meant_for() {
    for (entry, expected) in [
        ("read, delete", "delete read"),
        ("read delete", "delete read"),
        ("['read', \"delete_*\"]", "delete_repo read"),
        ("^(read|delete_.*)$", "delete_repo read"),
        ("delete_{repo,user}", "delete_repo"),
        (" delete\u{a0}", "delete"),
        ("del\u{200b}ete", "delete"),
        ("d\u{435}l\u{435}te", "delete"),
        ("DELETE", "delete"),
        ("Delete_*", "delete_repo"),
        ("wipe_*", "wipeDisk"),
        ("list_issues", "list-issues"),
        ("delete_reop", "delete_repo"),
        ("mcp__my_srv__delete", "delete"),
        ("mcp__old__list_issues", "list-issues"),
        ("mcp_my_srv_delete*", "delete delete_repo"),
        ("mcp__my_srv__list_iss_0123abcd", "list-issues"),
        ("my-srv/read", "read"),
        ("mcp__my_srv", "delete delete_repo list-issues read wipeDisk"),
        ("create_repo", ""),
        ("drop_*", ""),
        ("", ""),
    ] {
        assert_eq!(hidden(None, &[entry]), expected, "{entry:?}");
    }
}

#[test]
fn only_a_full_name_in_include_overrides_exclude() {
    assert_eq!(hidden(Some(&["*"]), &["delete*"]), "delete delete_repo");
    assert_eq!(hidden(Some(&["*", "delete"]), &["delete*"]), "delete_repo");
    assert_eq!(hidden(Some(&["*", "delete"]), &["delete*", "delete"]), "delete_repo");
    assert_eq!(hidden(Some(&["*", "!delete_*", "-read"]), &[]), "delete_repo read");
    assert_eq!(hidden(Some(&["*e*", "Read"]), &["READ"]), "read");
}

#[test]
fn a_utility_is_hidden_by_its_name_and_not_by_a_pattern_for_other_tools() {
    let filter = ToolFilter { exclude: set(&["read_resource", "list*"]), ..ToolFilter::default() };
    let tools = set(&TOOLS);
    let filtered = filter.apply("s", &tools);
    assert_eq!(UTILITIES.map(|name| filtered.admits_utility(name)), [true, false, true, true]);
    assert_eq!(filtered.warnings().count(), 0);
}

#[test]
fn approval_is_required_by_a_pattern_and_of_all_by_an_entry_that_matches_nothing() {
    let guarded = |entry| {
        let filter = ToolFilter { require_approval: set(&[entry]), ..ToolFilter::default() };
        TOOLS.map(|tool| filter.requires_approval(tool, set(&TOOLS).iter()))
    };
    assert_eq!(guarded("delete*"), [true, true, false, false, false]);
    assert_eq!(guarded("Delete*"), [true; 5]);
}

fn names() -> impl Strategy<Value = BTreeSet<String>> {
    prop::collection::btree_set("[aA_-]{1,2}", 0..12)
}

fn offered(filter: &ToolFilter, tools: &BTreeSet<String>) -> BTreeSet<String> {
    let filtered = filter.apply("s", tools);
    tools.iter().filter(|tool| filtered.admits(tool)).cloned().collect()
}

proptest! {
    #[test]
    fn a_list_of_full_names_to_include_decides_alone(tools in names(), include in names(), exclude in names()) {
        let (include, exclude) = (&include & &tools, &exclude & &tools);
        let filter = ToolFilter { include: Some(include.clone()), exclude, ..ToolFilter::default() };
        prop_assert_eq!(offered(&filter, &tools), &tools & &include);
    }

    #[test]
    fn excluding_listed_names_removes_no_others(tools in names(), exclude in names()) {
        let filter = ToolFilter { exclude: &exclude & &tools, ..ToolFilter::default() };
        prop_assert_eq!(offered(&filter, &tools), &tools - &exclude);
    }

    #[test]
    fn every_name_that_matches_nothing_is_reported(tools in names(), include in names(), exclude in names()) {
        let filter = ToolFilter { include: Some(include.clone()), exclude: exclude.clone(), ..ToolFilter::default() };
        let reported = filter.apply("s", &tools).unmatched;
        let reported = BTreeSet::from_iter(reported.iter().map(|it| it.entry.to_owned()));
        prop_assert_eq!(reported, &(&include | &exclude) - &tools);
    }
}
