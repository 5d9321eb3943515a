//! Tests of edits in each layout that a config may have.

use proptest::prelude::*;

use super::*;

/// The ways in which people and programs lay out a config. Each has the servers `a` and `b`.
const LAYOUTS: [&str; 10] = [
    "mcp_servers:\n  \"a\": {\"command\": \"x\"},\n  // \"old\": { # kept\n  // },\n  \"b\": {\"command\": \"y\"},\n  // # end\n",
    "// # top\n{\"mcp_servers\": { /* # about a */ \"a\": {\"command\": \"x\"} /* # kept */ ,\n\"b\": {\"command\": \"y\", \"tools\": {\"include\": [\"p\", // # first\n\"q\",],}} // # next\n}} // # end",
    "{\n  \"mcp_servers\": {\n    \"a\": {\"command\": \"x\",},\n    \"b\": {\"command\": \"y\", \"tools\": {\"include\": [\"p\", \"q\",]}},\n  },\n}\n",
    "mcp_servers:\n  a: {\"command\": \"x\"} // why\n  b:\n    command: y\n    tools:\n      include: [\"p\", /* # first */ \"q\"]\n# end\n",
    "# top\nmodel: x # kept\nmcp_servers:\n  # about a\n  a: # why\n    command: x\n    args:\n    - one\n\n  b:\n    command: y\n    tools:\n      include:\n      - p # first\n      - q\n\n# next\nother: 1\n# end\n",
    "{\n  \"mcp_servers\": {\n    \"a\": {\"command\": \"x\"},\n    \"b\": {\"command\": \"y\", \"tools\": {\"include\": [\"p\", \"q\"]}}\n  }\n}\n",
    "---\nmcp_servers:\n    a:\n        command: x\n    b: {command: y, tools: {include: [p, q]}} # kept\nz: 1",
    "mcp_servers:\n  'a':\n    command: >-\n      x\n  \"b\":\n    command: y\n    tools:",
    "base: &base {timeout: 5}\nmcp_servers:\n  a:\n    <<: *base\n    command: x\n  b:\n    command: y\n    tools: {} # kept\nnote: |\n  mcp_servers:\n    a: 1\n",
    "prompt: \"é long\\\n  \\ line\"\nlist:\n- k: 1\n  l: []\nmcp_servers:\n  a:\n    command: x\n  b:\n    command: y\n    tools:\n      include: p\n...\n",
];

fn edited(text: &str, path: &str, value: Option<Value>) -> Option<String> {
    edit(text, &Vec::from_iter(path.split('.').map(str::to_owned)), value.as_ref())
}

#[test]
fn every_edit_works_in_every_layout_and_keeps_the_comments_around_it() {
    let entry = json!({"command": "z", "args": ["-y", "no"], "env": {"A": "1"}, "enabled": true});
    let edits = [
        ("mcp_servers.new", Some(entry.clone())),
        ("mcp_servers.a", Some(entry)),
        ("mcp_servers.a", None),
        ("mcp_servers.a.enabled", Some(json!(false))),
        ("mcp_servers.a.tools.include", Some(json!(["p"]))),
        ("mcp_servers.b.tools.include", Some(json!(["p", "r"]))),
        ("mcp_servers.b.tools.exclude", Some(json!([]))),
        ("mcp_servers.b.tools.exclude", None),
    ];
    for text in LAYOUTS {
        for (path, value) in &edits {
            let after = edited(text, path, value.clone());
            let after = after.unwrap_or_else(|| panic!("{path} = {value:?} in\n{text}"));
            for comment in ["# top", "# kept", "# about a", "# first", "# next", "# end"] {
                assert_eq!(after.contains(comment), text.contains(comment), "{path}:\n{after}");
            }
            let is_json = |text| serde_json::from_str::<Value>(text).is_ok();
            assert_eq!(is_json(&after), is_json(text), "{after}");
        }
    }
}

#[test]
fn a_first_server_goes_into_a_file_that_has_none() {
    let server = "mcp_servers:\n  s:\n    command: x\n";
    for (text, expected) in [
        ("", server.to_owned()),
        ("# only this", format!("# only this\n{server}")),
        ("model: m", format!("model: m\n{server}")),
        ("mcp_servers:\nz: 1\n", format!("{server}z: 1\n")),
        ("mcp_servers: {}\n", server.to_owned()),
        ("mcp_servers: null\n", server.to_owned()),
        ("mcp_servers: []\n", server.to_owned()),
    ] {
        let after = edited(text, "mcp_servers.s", Some(json!({"command": "x"})));
        assert_eq!(after.as_deref().map(str::trim_end), Some(expected.trim_end()), "{text:?}");
    }
}

#[test]
fn the_comments_at_an_empty_section_stay() {
    for text in ["mcp_servers: {} # one\n# two\n", "mcp_servers: # one\n  # two\nz: 1\n"] {
        let after = edited(text, "mcp_servers.s", Some(json!({"command": "x"}))).unwrap();
        assert!(after.contains("# one") && after.contains("# two"), "{after}");
    }
}

/// Hermes cannot add to a section that is null.
#[test]
fn the_last_server_leaves_an_empty_mapping() {
    let after =
        edited("mcp_servers:\n  # note\n  a:\n    command: x\nz: 1\n", "mcp_servers.a", None);
    let after = after.unwrap();
    assert_eq!(meaning(&after).unwrap(), json!({"mcp_servers": {}, "z": "1"}));
    assert!(after.contains("# note"), "{after}");
}

#[test]
fn an_edit_that_would_reach_further_is_refused() {
    let shared = "s:\n  a: &a\n    tools: {require_approval: [x]}\n  b: *a\n  c:\n    <<: *a\n";
    for path in ["s.a.tools.include", "s.b.enabled", "s.c.tools.include"] {
        assert_eq!(edited(shared, path, Some(json!(["p"]))), None, "{path}");
    }
}

#[test]
fn those_that_share_a_removed_entry_keep_its_keys() {
    let after = edited("s:\n  a: &a\n    command: x\n  b: *a\n", "s.a", None).unwrap();
    assert_eq!(meaning(&after).unwrap(), json!({"s": {"b": {"command": "x"}}}));
}

proptest! {
    #[test]
    fn any_text_can_be_a_name_or_a_value(
        layout in prop::sample::select(&LAYOUTS[..]),
        name in "[c-e0-1 :#'\"{&*é-]{1,6}",
        text in "(\\PC|[\n\t\u{85}\u{2028}\\\\\"]){0,8}|no|1:30|010|~|2024-01-01",
    ) {
        let path = ["mcp_servers".to_owned(), name.clone()];
        let entry = json!({"command": text, "args": [text]});
        let after = edit(layout, &path, Some(&entry)).unwrap();
        prop_assert_eq!(&meaning(&after).unwrap()["mcp_servers"][&name], &entry);
        prop_assert_eq!(meaning(&edit(&after, &path, None).unwrap()), meaning(layout));
    }
}
