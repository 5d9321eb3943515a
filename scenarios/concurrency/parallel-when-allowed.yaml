format: 1
title: Calls to a server that is marked as parallel truly run at once
basis:
  hermes: With `supports_parallel_tool_calls`, a server's tools may run concurrently.
severity: minor
cause: ignores-call-order

servers:
  search:
    tools: [ping, query]
    script:
      - {when: {call: query}, do: [hold, reply]}
settings:
  search: {supports_parallel_tool_calls: true}

steps:
  - control: search/ping
  - twice:
      - {call: search/query, copies: 4, as: queries, background: true, expect: {at_once: 4}}
      - {server: search, do: release}
      - {join: queries, expect: answered}
