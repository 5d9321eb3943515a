format: 1
title: An open breaker leaves other servers alone, and its own tools on offer
basis:
  hermes: Each server has a breaker of its own, which refuses calls and removes no tools.
severity: minor
cause: breaker-differs
relies_on: breaker/opens-after-three-timeouts
needs: breaker

servers:
  search:
    tools: [ping, query]
    script:
      - {when: {call: query}, do: hang}
  files:
    tools: [read]
settings:
  search: {timeout: timeout}

steps:
  - control: [search/ping, files/read]
  - {call: search/query, times: 3, given: fails}
  - {call: search/ping, given: [{deliveries: 0}, fails]}
  - {call: files/read, expect: [answered, {offered: [search/ping, search/query]}]}
