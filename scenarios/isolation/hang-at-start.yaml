format: 1
title: Servers that stall in the handshake and in the listing do not keep the others from being offered
basis:
  resilience: One stalled server leaves the agent with no tools, or keeps it from starting.
severity: major
cause: one-server-costs-all

servers:
  mute:
    script:
      - {when: handshake, do: hang}
  listless:
    script:
      - {when: list, do: hang}
  healthy:
    tools: [echo]
settings:
  mute: {connect_timeout: connect_timeout}
  listless: {connect_timeout: connect_timeout}

steps:
  - given: {faults: {server: mute, at_least: 1}}
    expect: {offered: healthy/echo}
    within: 2 * connect_timeout + grace
  - {given: {faults: {server: listless, at_least: 1}}, within: 2 * connect_timeout + grace}
  - {call: healthy/echo, expect: [answered, {offered: healthy/echo}]}
