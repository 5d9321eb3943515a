format: 1
title: Calls that were queued behind a crash are sent to the new process
basis:
  resilience: Calls that no server ever saw are failed, though sending them is perfectly safe.
severity: minor
cause: ignores-call-order
relies_on: [crash/mid-call-restarts, concurrency/serial-by-default]
needs: serial_calls

servers:
  files:
    tools: [read, index]
    script:
      - {when: {call: index}, delivery: 1, do: hang}

steps:
  - control: files/read
  - twice:
      - {call: files/index, as: fatal, background: true, given: {deliveries: 1}}
      - {call: files/read, copies: 3, as: queued, background: true}
      - wait: 0.5 * settle
      - {about: queued, given: [pending, {deliveries: 0}]}
      - {server: files, do: crash}
      - {join: queued, expect: [answered, {effects: 1}]}
      - join: fatal
