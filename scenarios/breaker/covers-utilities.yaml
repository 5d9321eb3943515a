format: 1
title: The resource and prompt tools obey an open breaker
basis:
  resilience: The model turns to read_resource and waits out more timeouts on the same dead server.
severity: minor
cause: breaker-differs
relies_on: breaker/opens-after-three-timeouts
needs: [breaker, utilities]

servers:
  docs:
    capabilities: [tools, resources]
    tools: [ping, query]
    script:
      - {when: {call: query}, do: hang}
settings:
  docs: {timeout: timeout}

steps:
  - control: docs/ping
  - {call: docs/@resources/read, name: mcp__docs__read_resource, given: answered}
  - {call: docs/query, times: 3, given: fails}
  - {call: docs/ping, given: [{deliveries: 0}, fails]}
  - {call: docs/@resources/read, name: mcp__docs__read_resource, expect: [{deliveries: 0}, fails]}
