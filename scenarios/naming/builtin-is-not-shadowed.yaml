format: 1
title: An MCP tool does not replace a built-in one, at the start or on a refresh
basis:
  hermes: An MCP tool whose name a built-in tool holds is skipped, with a warning.
builtin_tools: [terminal, mcp__shell__run]

servers:
  shell:
    tools: [terminal, run, {name: sign, hidden: true}]

steps:
  - control: shell/terminal
  - {call: [builtin/terminal, builtin/mcp__shell__run], expect: [answered, {reports: mcp__shell__run}]}
  - {server: shell, do: [{add: sign}, notify], given: {offered: shell/sign}}
  - {call: builtin/mcp__shell__run, expect: [answered, {never_offered: shell/run}]}
