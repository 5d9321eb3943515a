format: 1
title: A server that reaches its lifetime during a call finishes the call
basis:
  resilience: Whichever call is running when the clock strikes is killed half way.
severity: major
cause: cuts-calls-short
relies_on: idle/lifetime-recycles-under-load

servers:
  build:
    tools: [status, compile]
    script:
      - {when: {call: compile}, do: [{delay: 2 * idle}, reply]}
settings:
  build: {max_lifetime_seconds: idle}

steps:
  - control: build/status
  - given:
      any_of: [{running: {server: build, exactly: 0}}, {spawns: {server: build, at_least: 2}}]
    within: idle + grace
  - twice:
      - {call: build/compile, expect: [answered, {deliveries: 1}]}
      - wait: settle
