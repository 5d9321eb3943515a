format: 1
title: A server that dies in its handshake, and then in its first listing, is tried again
basis:
  resilience: A server that was caught at a bad moment stays half connected, with no tools.
severity: advice
cause: gives-up-at-start
relies_on: crash/at-start-retries

servers:
  flaky:
    tools: [echo]
    script:
      - {when: handshake, nth: 1, do: crash}
      - {when: list, nth: 1, do: [half_reply, crash]}

steps:
  - given: {faults: {server: flaky, at_least: 1}}
    within: startup
  - expect: {offered: flaky/echo}
    within: recovery
  - {call: flaky/echo, expect: answered}
