format: 1
title: A server whose first two listings are never answered is started again
basis:
  resilience: One slow start, on a cold cache say, costs the agent the server for good.
severity: advice
cause: gives-up-at-start
relies_on: crash/at-start-retries

servers:
  slow:
    tools: [echo]
    script:
      - {when: list, nth: [1, 2], do: hang}
settings:
  slow: {connect_timeout: connect_timeout}

steps:
  - given: {faults: {server: slow, at_least: 1}}
    within: startup
  - expect: {offered: slow/echo}
    within: 2 * connect_timeout + recovery
  - {call: slow/echo, expect: answered}
