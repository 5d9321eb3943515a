format: 1
title: A server whose list never ends does not keep the others from being offered
basis:
  resilience: One server's endless list leaves the agent with no tools, or keeps it from starting.
severity: major
cause: one-server-costs-all

servers:
  endless:
    tools: [one]
    paging: {size: 1, cursors: endless}
  healthy:
    tools: [echo]
settings:
  endless: {connect_timeout: connect_timeout}

steps:
  - given: {lists: {server: endless, at_least: 1}}
    expect: {offered: healthy/echo}
    within: connect_timeout + grace
  - {call: healthy/echo, expect: answered}
