format: 1
title: Calls that lost most of their time behind answered ones do not cut off the server
basis:
  resilience: A steady stream of calls locks the model out of a server that is merely busy.
severity: minor
cause: errors-cut-off-a-server
needs: [breaker, serial_calls]

servers:
  search:
    tools: [ping, query]
    script:
      - {when: {call: query}, do: [{delay: 1.6 * timeout}, reply]}
settings:
  search: {timeout: 2 * timeout}

steps:
  - control: search/ping
  # The first is answered. Each of the others gets its turn with too little time left.
  - {call: search/query, background: true}
  - wait: 0.45 * timeout
  - {call: search/query, background: true}
  - wait: 0.45 * timeout
  - {call: search/query, background: true}
  - wait: 0.45 * timeout
  - call: search/query
  - {call: search/ping, expect: answered}
