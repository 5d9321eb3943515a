format: 1
title: A server that fails its first two starts is tried again
basis:
  resilience: A port or a lock that was busy for a second costs the agent the server for good.
severity: advice
cause: gives-up-at-start

servers:
  flaky:
    tools: [echo]
    script:
      - {when: spawn, nth: [1, 2], do: [{log: address already in use}, {exit: 1}]}

steps:
  - given: {faults: {server: flaky, at_least: 1}}
    within: startup
  - expect: {offered: flaky/echo}
    within: recovery
    relies_on: crash/mid-call-restarts
  - {call: flaky/echo, expect: answered}
