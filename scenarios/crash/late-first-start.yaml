format: 1
title: A server that first works after the start-up retries are over still gets its tools in
basis:
  resilience: An agent that starts before its database does never gets the database's tools.
severity: advice
cause: gives-up-at-start
relies_on: crash/at-start-retries

servers:
  database:
    tools: [query]
    starts: broken
    script:
      - {when: spawn, during: broken, do: {exit: 1}}
  healthy:
    tools: [echo]

steps:
  - {until: {offered: healthy/echo}, given: {faults: {server: database, at_least: 1}}, within: recovery}
  - wait: retries
  - server: database
    do: {leave: broken}
  - expect: {offered: database/query}
    within: probe + recovery
  - {call: database/query, expect: answered}
