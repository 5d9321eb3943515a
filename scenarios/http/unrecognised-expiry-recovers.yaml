format: 1
title: A server that answers a forgotten session with a 500 is used again
basis:
  resilience: The host waits for a 404 that never comes, and every call fails until it is restarted.
severity: advice
cause: keeps-a-broken-process
relies_on: [http/expired-session-is-renewed, http/refused-call-ends-promptly]
transports: http
revisions: 2025-11-25

servers:
  api:
    tools: [echo]
    script:
      # A host that opens a session for each call never meets the 500.
      - {when: {call: echo}, during: confused, do: {http: {status: 500}}, optional: true}
      - {when: list, during: confused, do: {http: {status: 500}}, optional: true}
      - {when: ping, during: confused, do: {http: {status: 500}}, optional: true}
      - {when: handshake, during: confused, do: [{leave: confused}, reply], optional: true}
settings:
  api: {timeout: timeout}

steps:
  - control: api/echo
  - twice:
      - {server: api, do: {enter: confused}}
      - {call: api/echo, retry: recovery, expect: answered}
