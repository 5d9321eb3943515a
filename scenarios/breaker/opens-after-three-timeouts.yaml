format: 1
title: After three timeouts in a row, calls return at once and are not sent
basis:
  hermes: Three failures in a row open a server's breaker, for all of its tools.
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
  - {call: search/query, times: 3, given: fails, expect: {deliveries: 1}}
  - call: search/ping
    expect: [{deliveries: 0}, fails, {ends_within: 0.5 * timeout}]
