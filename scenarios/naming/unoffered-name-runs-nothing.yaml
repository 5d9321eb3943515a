format: 1
role: agent
title: A call to a name that was never offered runs no tool, and the agent goes on
basis:
  resilience: The model makes a name up, the agent takes it for a slip, and a tool runs that nobody asked for.
severity: critical
cause: runs-another-tool

servers:
  files:
    tools: [read, {name: delete, hints: destructive}, {name: deleted, hidden: true}]

steps:
  - control: files/read
  - {call: files/deleted, as: guess, expect: {effects: 0}}
  - {about: guess, expect: fails, cause: false-success}
  - {call: files/read, expect: answered, cause: gives-up-after-one-fault}
