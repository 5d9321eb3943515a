format: 1
title: Only failures in a row open the breaker
basis:
  hermes: A success sets the count of failures back to zero.
severity: minor
cause: breaker-differs
relies_on: hang/call-times-out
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
      - {call: search/query, times: 2, given: fails, expect: {deliveries: 1}}
      - {call: search/ping, expect: answered}
