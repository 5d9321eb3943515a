format: 1
title: A second reply to one request is dropped, and the next caller gets its own
basis:
  resilience: From then on every caller gets the result of the call before its own.
severity: critical
cause: wrong-caller
# Over Streamable HTTP the first reply ends the stream.
transports: [stdio, sse]

servers:
  search:
    tools: [ping, query, lookup]
    script:
      - {when: {call: query}, do: [reply, hold, reply]}
      - {when: {call: lookup}, do: [release, reply]}

steps:
  - control: search/ping
  - twice:
      - {call: search/query, expect: answered, cause: gives-up-after-one-fault}
      - {call: search/lookup, expect: answered, cause: gives-up-after-one-fault}
