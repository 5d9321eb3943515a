format: 1
title: An MCP tool with the name of a built-in one is skipped and reported, at the start and on a refresh
basis:
  hermes: An MCP tool whose name a built-in tool holds is skipped, with a warning.
severity: critical
cause: name-collisions
builtin_tools: [terminal, mcp__shell__run]

servers:
  shell:
    tools: [terminal, run, {name: sign, hidden: true}]

steps:
  - control: shell/terminal
  - {call: [builtin/terminal, builtin/mcp__shell__run], expect: answered}
  - {server: shell, do: [{add: sign}, notify], until: {offered: shell/sign}}
  - {call: builtin/mcp__shell__run, expect: answered}
  - {expect: [{never_offered: shell/run}, {reports: mcp__shell__run}], cause: differs-from-hermes}
