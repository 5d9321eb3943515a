format: 1
title: Calls that run out of time in the host's own queue do not cut off the server
basis:
  resilience: A burst of calls locks the model out of a server that answered all that it was sent.
severity: minor
cause: errors-cut-off-a-server
needs: [breaker, serial_calls]

servers:
  search:
    tools: [ping, query]
    script:
      - {when: {call: query}, do: [{delay: 0.45 * timeout}, reply]}
settings:
  search: {timeout: timeout}

steps:
  - control: search/ping
  - twice:
      - {call: search/query, copies: 8}
      - {call: search/ping, expect: answered}
