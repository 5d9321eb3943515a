format: 1
title: Calls that meet an expired session together all get through
basis:
  resilience: The first 404 tears the connection down, and the other calls are reported as lost.
severity: advice
cause: fails-calls-on-expiry
relies_on: http/expired-session-is-renewed
transports: http

servers:
  api:
    tools: [echo]
settings:
  api: {timeout: 2 * grace, supports_parallel_tool_calls: true}

steps:
  - control: api/echo
  - twice:
      - {server: api, do: {http: forget_sessions}, as: expiry}
      - call: api/echo
        copies: 4
        expect: [answered, {effects: 1}, {handshakes: {server: api, since: expiry, at_most: 4}}]
