format: 1
title: A server that never starts is not relaunched in a tight loop while nobody calls it
basis:
  resilience: A broken server takes a core and fills the logs for as long as the agent runs.
severity: major
cause: restarts-in-a-loop
relies_on: isolation/crash-at-start

servers:
  broken:
    script:
      - {when: spawn, do: {exit: 1}}
  healthy:
    tools: [echo]

steps:
  - control: healthy/echo
  - wait: 6 * settle
    expect: {spawns: {server: broken, at_most: 20}}
