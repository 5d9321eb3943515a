format: 1
title: A server that exits at the start does not keep the others from being offered
basis:
  resilience: One broken server leaves the agent with no tools at all.
severity: major
cause: one-server-costs-all

servers:
  before:
    tools: [echo]
  broken:
    script:
      - {when: spawn, do: [{log: "ModuleNotFoundError: No module named 'mcp'"}, {exit: 1}]}
  after:
    tools: [echo]

steps:
  - given: {faults: {server: broken, at_least: 1}}
    expect: {offered: [before/echo, after/echo]}
    within: recovery
  - {call: [before/echo, after/echo], expect: answered}
