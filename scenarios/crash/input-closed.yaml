format: 1
title: A server that closes its stdin and lives on is replaced
basis:
  resilience: Every write fails with a broken pipe, and nothing ever restarts the server.
severity: advice
cause: keeps-a-broken-process
relies_on: crash/mid-call-restarts

servers:
  files:
    tools: [read, index]
    script:
      - {when: {call: index}, do: [close_input, reply]}
settings:
  files: {timeout: recovery}

steps:
  - control: files/read
  - twice:
      - {call: files/index, given: {effects: {at_least: 1}}}
      - {call: files/read, retry: recovery + grace, expect: answered}
