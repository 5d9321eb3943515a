format: 1
title: The host can shut down while a call hangs
basis:
  resilience: Quitting the agent takes as long as the timeout of whichever call is stuck.
severity: minor
cause: leaves-servers-running

servers:
  stuck:
    tools: [ping, query]
    script:
      - {when: {call: query}, do: hang}

steps:
  - control: stuck/ping
  - {call: stuck/query, background: true, given: {deliveries: 1}}
  - stop: sigterm
    expect: {running: {server: stuck, exactly: 0}}
