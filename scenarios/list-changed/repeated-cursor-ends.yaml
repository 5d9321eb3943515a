format: 1
title: A cursor that leads back to its own page costs no other server, is not followed for ever, and doubles no tool
basis:
  resilience: One server's bad cursor leaves the agent with no tools, or discovery never ends.
severity: major
cause: one-server-costs-all

servers:
  looping:
    tools: [one, two]
    paging: {size: 1, cursors: repeating}
  healthy:
    tools: [echo]

steps:
  # A host that follows no cursor keeps this rule, and fails others.
  - until: {lists: {server: looping, at_least: 2}}
    given: {lists: {server: looping, at_least: 1}}
    expect: {offered: healthy/echo}
    within: recovery
  - {call: healthy/echo, expect: answered}
  - wait: 2 * settle
  - wait: 2 * settle
    as: later
    expect: {lists: {server: looping, since: later, at_most: 20}}
    cause: restarts-in-a-loop
  - {expect: legal_names, cause: provider-refuses}
