format: 1
title: One failed probe is enough to open the breaker again
basis:
  hermes: A probe that fails starts a new cooldown.
severity: minor
cause: breaker-differs
relies_on: breaker/opens-after-three-timeouts
needs: breaker

servers:
  search:
    tools: [ping, query]
    script:
      - {when: {call: query}, do: hang}
settings:
  search: {timeout: timeout}

steps:
  - control: search/ping
  - {call: search/query, times: 3, given: fails}
  - twice:
      - wait: cooldown + 0.5 * settle
      - {call: search/query, expect: [{deliveries: 1}, fails]}
      - {call: search/ping, expect: [{deliveries: 0}, fails]}
