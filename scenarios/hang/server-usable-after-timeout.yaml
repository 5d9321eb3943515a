format: 1
title: One call that times out costs only itself
basis:
  resilience: One slow query takes away every tool of a healthy server.
severity: major
cause: gives-up-after-one-fault
relies_on: hang/call-times-out

servers:
  search:
    tools: [ping, query]
    script:
      - {when: {call: query}, do: hang}
settings:
  search: {timeout: timeout}

steps:
  - control: search/ping
  - twice:
      - {call: search/query, given: fails}
      - {call: search/ping, expect: [answered, {offered: [search/ping, search/query]}]}
