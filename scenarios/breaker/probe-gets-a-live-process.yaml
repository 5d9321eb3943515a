format: 1
title: A server that died while its breaker was open answers the probe from a new process
basis:
  resilience: Every probe goes to the dead process, so the breaker never closes.
severity: minor
cause: breaker-differs
relies_on: [hang/call-times-out, crash/idle-restarts]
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
      - {server: search, do: crash}
      - wait: cooldown + settle
      - {call: search/ping, retry: recovery, expect: answered}
