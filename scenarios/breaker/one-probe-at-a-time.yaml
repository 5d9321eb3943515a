format: 1
title: After the cooldown, one call probes the server and the others are held back
basis:
  resilience: Every waiting caller falls on the struggling server at once, and each waits out a timeout.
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
      - {call: search/query, as: probe, background: true, given: {deliveries: 1}}
      # Sent later than the probe, these have time left when it fails.
      - wait: 0.5 * timeout
      - {call: search/query, copies: 4, expect: [{reached: 0}, fails]}
      - {join: probe, given: fails}
