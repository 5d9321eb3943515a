format: 1
title: A server that reconnects and still answers nothing does not get its breaker closed
basis:
  resilience: A server that starts well and fails every call is hammered without a pause.
severity: minor
cause: breaker-differs
relies_on: [breaker/opens-after-three-timeouts, crash/mid-call-restarts]
needs: breaker
# The modern era has no handshake that a host must repeat.
revisions: 2025-11-25

servers:
  search:
    tools: [ping, query, index]
    script:
      - {when: {call: query}, do: hang}
      - {when: {call: index}, delivery: 1, do: crash}
      - {when: {call: index}, optional: true, do: hang}
settings:
  search: {timeout: timeout}

steps:
  - control: search/ping
  - {call: search/query, given: fails}
  - {call: search/index, as: crash, given: fails}
  - wait: settle
  - {call: search/query, given: [fails, {handshakes: {server: search, since: crash, at_least: 1}}]}
  - {call: search/ping, expect: [{deliveries: 0}, fails]}
