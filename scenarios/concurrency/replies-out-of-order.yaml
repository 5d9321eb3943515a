format: 1
title: Replies that come in another order than their calls reach the right callers
basis:
  resilience: Each caller is handed the result of a different call.
severity: critical
cause: wrong-caller

servers:
  search:
    tools: [ping, slow, medium, fast]
    script:
      - {when: {call: slow}, do: [{delay: settle}, reply]}
      - {when: {call: medium}, do: [{delay: 0.5 * settle}, reply]}
settings:
  search: {supports_parallel_tool_calls: true}

steps:
  - control: search/ping
  - twice:
      - {call: [search/slow, search/medium, search/fast], expect: answered, cause: garbles-calls}
