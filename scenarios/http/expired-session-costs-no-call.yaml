format: 1
title: Calls that are refused for an expired session are sent again, each once
basis:
  resilience: After a quiet hour the first calls fail, though the server never looked at them.
severity: advice
cause: fails-calls-on-expiry
relies_on: http/expired-session-is-renewed
transports: http

servers:
  api:
    tools: [echo]
settings:
  api: {timeout: 2 * grace}

steps:
  - control: api/echo
  - twice:
      - {server: api, do: {http: forget_sessions}}
      - {call: api/echo, copies: 3, expect: [answered, {effects: 1}]}
