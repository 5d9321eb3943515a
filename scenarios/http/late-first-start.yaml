format: 1
title: A server that first listens after the start-up retries are over still gets its tools in
basis:
  resilience: An agent that starts before its server does never gets the server's tools.
severity: advice
cause: gives-up-at-start
relies_on: http/unavailable-at-start-is-retried

servers:
  database: {tools: [query], launch: down}
  healthy: {tools: [echo]}

steps:
  - {until: {offered: healthy/echo}, within: recovery}
  - wait: retries
  - server: database
    do: {http: come_up}
    expect: {offered: database/query}
    within: probe + recovery
  - {call: database/query, expect: answered}
