format: 1
title: One server's crash neither fails another's pending call nor restarts it
basis:
  resilience: A crash in one server throws away the work and the state of all the others.
severity: major
cause: one-server-costs-all
relies_on: crash/pending-call-fails-promptly

servers:
  fragile:
    tools: [read, index]
    script:
      - {when: {call: index}, delivery: 1, do: crash}
  steady:
    tools: [ping, compile]
    script:
      - {when: {call: compile}, do: [hold, reply]}

steps:
  - control: [fragile/read, steady/ping]
  - twice:
      - {call: steady/compile, as: compilation, background: true, given: {deliveries: 1}}
      - {call: fragile/index, as: crash, relies_on: isolation/hung-call}
      - wait: settle
      - {server: steady, do: release}
      - join: compilation
        expect: [answered, {deliveries: 1}]
      - call: steady/ping
        expect:
          - answered
          # A host that starts a process for each call keeps none to restart.
          - any_of:
              - spawns: {server: steady, since: crash, exactly: 0}
              - running: {server: steady, exactly: 0}
