//! A typo in a config never turns off a filter or another safety setting.

use crate::config::parse;

/// The names of the servers that run, and every problem.
fn read(servers: &str) -> (String, String) {
    let config = parse(&format!("mcp_servers:\n  other: {{command: x}}\n{servers}\n")).unwrap();
    let names = Vec::from_iter(config.servers.iter().map(|server| server.name.as_str()));
    (names.join(" "), Vec::from_iter(config.problems.iter().map(ToString::to_string)).join("\n"))
}

#[test]
fn a_guard_that_is_repeated_misspelt_or_misplaced_leaves_its_server_out() {
    for (lines, cause) in [
        (
            "    tools: {exclude: [a]}\n    tools: {prompts: false}",
            "s.tools: the same key is on line 5",
        ),
        ("    tools: {exclude: [a], exclude: [b]}", "s.tools.exclude: the same key"),
        ("    trust: untrusted\n    trust: full", "s.trust: the same key"),
        ("    enabled: false\n    enabled: true", "s.enabled: the same key"),
        ("    args: [--read-only]\n    args: [-v]", "s.args: the same key"),
        ("    sampling: {max_rpm: 1, max_rpm: 9}", "s.sampling.max_rpm: the same key"),
        ("    trust: untrusted\n  s: {command: x}", "line 3 has another entry of this name"),
        (
            "    enabled: false\nmcpServers: {s: {command: x}}\nmcp_servers: {other: {command: x}, s: {command: x}}",
            "another entry",
        ),
        ("    Trust: untrusted", "write `trust: untrusted`"),
        ("    trusted: false", "write `trust: untrusted`"),
        ("    trsut: untrusted", "did you mean `trust`?"),
        ("    samplng: false", "did you mean `sampling`?"),
        ("    allowedTools: []", "write this under `tools`"),
        ("    disabledTools: [a]", "write this under `tools`"),
        ("    blocklist: [a]", "write this under `tools`"),
        ("    exlude: [a]", "s.exlude: this is not read here"),
        ("    Inculde: a", "write this under `tools`"),
        ("    options: {tools: {exclude: [a]}}", "s.options.tools.exclude: this is not read"),
        ("    permissions: {deny: [a]}", "s.permissions.deny: this is not read"),
        ("    permission: {a: deny}", "s.permission.a: this is not read"),
        ("    env:\n      A: b\n      exclude: a", "s.env.exclude: this is not read"),
        ("    sampling:\n      exclude: [a]", "indented too far"),
        ("  exlude: [a]", "check its indentation"),
        ("    resources: false", "write this under `tools`"),
        ("    env:\n      trust: untrusted", "indented too far"),
        ("  tools:\n    exclude: [a]", "check its indentation"),
        ("trust: untrusted", "check its indentation"),
        (
            "\u{a0}\u{a0}\u{a0}\u{a0}trust: untrusted",
            "line 5, column 1 has a no-break space (U+00A0)",
        ),
        ("    tools:\n      exclude:\u{a0}[a]", "line 6, column 15 has a no-break space (U+00A0)"),
        ("    tools\u{200b}: {exclude: [a]}", "column 10 has a zero-width space (U+200B)"),
        ("    tru\u{455}t: untrusted", "a Cyrillic letter among Latin ones (U+0455)"),
        ("    enabled: \u{201c}false\u{201d}", "a curly quote (U+201C)"),
    ] {
        let (running, problems) = read(&format!("  s:\n    command: x\n{lines}"));
        assert!(running == "other" && problems.contains(cause), "{lines}\n{running}\n{problems}");
    }
}

#[test]
fn a_repeat_that_loses_no_guard_costs_no_server() {
    for lines in [
        "    timeout: 1\n    timeout: 2",
        "    trust: full\n    trust: full",
        "    '//': a\n    '//': b\n    _comment: a\n    _comment: b",
        "    env: {EXCLUDE: a, '//': a, '//': b}\n    alwaysAllow: [a]\n    tags: [a]",
        "    capabilities: {tools: true}\n    permissions: {deny: []}\n    dev: {watch: a}",
        "    sampling: {allowed_models: [a], enabled: true}",
        "    <<: {tools: {exclude: [a]}, args: [a]}\n    args: [b]",
        "  tools: {command: x, enabled: false}",
        "    disabledTools: []\n    excludeTools: []",
        "    tools: ['*']",
    ] {
        assert!(
            read(&format!("  s:\n    command: x\n{lines}")).0.starts_with("other s"),
            "{lines}"
        );
    }
}

#[test]
fn a_confusable_character_is_named_wherever_it_is() {
    for text in [
        "mcp_servers:\u{a0}\n  s:\n    command: x\n",
        "mcp_servers:\n  s:\u{a0}{command: x}\n",
        "mcp_servers:\n  s:\n    command:\u{a0}x\n",
        "mcp_servers:\n  s:\n    command:\u{a0}x\n    args: []\n",
        "mcp_servers\u{a0}:\n  s: {command: x}\n",
        "mcp_servers:\n  s: {command: x, args: [--read-only\u{a0}]}\n",
    ] {
        let message = parse(text).map_or_else(|it| it.message, |it| it.problems[0].message.clone());
        assert!(message.contains("has a no-break space (U+00A0)"), "{text}: {message}");
    }
    let meant =
        "# a\u{a0}b\nmcp_servers: {s: {command: x, args: [\"\\u00a0\", привет, 你好，世界]}}";
    assert_eq!(parse(meant).unwrap().problems, []);
}

#[test]
fn any_trust_but_full_is_untrusted() {
    let trusted = |value| {
        parse(&format!("mcp_servers: {{s: {{command: x, trust: {value}}}}}")).unwrap().servers[0]
            .trusted
    };
    assert_eq!(["null", "full", "' Full '"].map(trusted), [true; 3]);
    assert_eq!(["untrusted", "ful", "true", "''"].map(trusted), [false; 4]);
}
