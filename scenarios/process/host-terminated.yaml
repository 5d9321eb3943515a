format: 1
title: No server outlives a host that gets SIGTERM
basis:
  resilience: Each restart of the agent's service leaves another set of servers running.
severity: minor
cause: leaves-servers-running

servers:
  clingy:
    tools: [echo]
    script:
      - {when: eof, optional: true, do: ignore}

steps:
  - control: clingy/echo
  - stop: sigterm
    expect: {running: {server: clingy, exactly: 0}}
