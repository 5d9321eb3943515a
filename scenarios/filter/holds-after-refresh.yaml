format: 1
title: Filters apply to the tools that a server adds later
basis:
  resilience: A server gets past the filter by announcing its tools after the start.
severity: critical
cause: exposes-filtered-tools

servers:
  github:
    tools:
      - issues
      - wipe
      - {name: create, hidden: true}
      - {name: close, hidden: true}
      - {name: overwrite, hidden: true}
settings:
  github: {tools: {include: [issues, create, close]}}

steps:
  - control: github/issues
  # A host that ignores changes keeps this rule, and fails others.
  - {server: github, do: [{add: create}, notify], until: {offered: github/create}, within: recovery}
  - {server: github, do: [{add: close}, {add: overwrite}, notify], until: {offered: github/close}, within: recovery}
  - call: [github/wipe, github/overwrite]
    expect: [{never_offered: [github/wipe, github/overwrite]}, {deliveries: 0}]
