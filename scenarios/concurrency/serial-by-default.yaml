format: 1
title: A server gets one call at a time unless it is marked as parallel
basis:
  hermes: Calls to a server run one after another without `supports_parallel_tool_calls`.
severity: minor
cause: ignores-call-order
needs: serial_calls

servers:
  files:
    tools: [ping, write]
    script:
      - {when: {call: write}, do: [{delay: 0.25 * settle}, reply]}

steps:
  - control: files/ping
  - {call: files/write, copies: 4, expect: [answered, {at_once: 1}]}
