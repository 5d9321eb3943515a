format: 1
title: A call is given the timeout that was configured, not the connect timeout
basis:
  hermes: "`timeout` limits a tool call, and `connect_timeout` only the connection."
severity: major
cause: cuts-calls-short

servers:
  build:
    tools: [status, compile]
    script:
      - {when: {call: compile}, do: [{delay: connect_timeout + settle}, reply]}
settings:
  build: {timeout: connect_timeout + recovery, connect_timeout: connect_timeout}

steps:
  - control: build/status
  - {call: build/compile, expect: answered}
