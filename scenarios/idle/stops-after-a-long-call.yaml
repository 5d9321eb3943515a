format: 1
title: A limit that passed during a call still applies once the call has ended
basis:
  resilience: After one long call the server keeps its memory for minutes, whatever the limit says.
severity: minor
cause: idle-stop-misfires
relies_on: idle/stops-and-wakes

servers:
  build:
    tools: [status, compile]
    script:
      - {when: {call: compile}, do: [{delay: 2 * idle}, reply]}
settings:
  build: {idle_timeout_seconds: idle}

steps:
  - control: build/status
  - twice:
      - {call: build/compile, given: answered}
      - expect: {running: {server: build, exactly: 0}}
        within: idle + grace
