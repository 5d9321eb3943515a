format: 1
title: A server that answers 503 at start-up gets its tools in once it is ready
basis:
  resilience: An agent that starts a moment before its server never gets the server's tools.
severity: advice
cause: gives-up-at-start

servers:
  api:
    tools: [echo]
    script:
      - {when: handshake, nth: [1, 2], do: {http: {status: 503}}}
  healthy:
    tools: [echo]

steps:
  - {until: {offered: healthy/echo}, given: {faults: {server: api, at_least: 1}}, within: recovery}
  - {expect: {offered: api/echo}, within: recovery, relies_on: http/refused-call-ends-promptly}
  - {call: api/echo, expect: answered}
