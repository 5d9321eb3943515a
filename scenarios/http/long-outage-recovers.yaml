format: 1
title: A server that is down for longer than the retries last is used again when it is back
basis:
  resilience: One night's maintenance costs the agent the server's tools until it is restarted.
severity: advice
cause: gives-up-on-a-server
relies_on: http/refused-call-ends-promptly

servers:
  api:
    tools: [echo]
settings:
  api: {timeout: timeout}

steps:
  - control: api/echo
  - {server: api, do: {http: go_down}}
  - {call: api/echo, given: fails}
  - wait: retries
  - {server: api, do: {http: come_up}}
  - {call: api/echo, retry: probe + recovery, expect: answered}
