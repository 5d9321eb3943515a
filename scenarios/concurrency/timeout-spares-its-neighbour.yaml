format: 1
title: One call's timeout does not end another call to the same server
basis:
  resilience: The host drops the connection over one slow call, and the calls beside it are lost.
severity: major
cause: cuts-calls-short
relies_on: hang/call-times-out

servers:
  search:
    tools: [ping, query, lookup]
    script:
      - {when: {call: query}, do: hang}
      - {when: {call: lookup}, do: [{delay: 0.5 * timeout}, reply]}
settings:
  search: {timeout: 2 * timeout, supports_parallel_tool_calls: true}

steps:
  - control: search/ping
  - {call: search/query, as: doomed, background: true, given: {deliveries: 1}}
  - wait: 1.7 * timeout
  - {call: search/lookup, expect: [answered, {deliveries: 1}]}
  - {join: doomed, given: fails}
