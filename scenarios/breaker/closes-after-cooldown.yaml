format: 1
title: The breaker stays open for its cooldown, and an answered probe closes it
basis:
  hermes: After the cooldown a call goes through as a probe, and its success closes the breaker.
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
  - twice:
      - {call: search/query, times: 3, given: fails}
      - wait: 0.4 * cooldown
      - {call: search/ping, expect: [{deliveries: 0}, fails]}
      - wait: 0.6 * cooldown + 0.5 * settle
      - {call: search/ping, times: 3, expect: answered}
