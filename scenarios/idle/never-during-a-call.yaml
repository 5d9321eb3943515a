format: 1
title: A call that outlasts the idle limit is not cut off
basis:
  resilience: A long build is killed half way because the server seemed quiet.
severity: major
cause: cuts-calls-short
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
  - given: {running: {server: build, exactly: 0}}
    within: idle + grace
  - twice:
      - {call: build/compile, expect: [answered, {deliveries: 1}]}
