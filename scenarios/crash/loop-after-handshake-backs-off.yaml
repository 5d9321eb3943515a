format: 1
title: A server that dies right after every connection is not relaunched in a tight loop while nobody calls it
basis:
  resilience: Each handshake resets the backoff, so the host spawns processes as fast as it can.
severity: major
cause: restarts-in-a-loop

servers:
  broken:
    tools: [echo]
    script:
      - {when: list, do: [reply, crash]}
  healthy:
    tools: [echo]

steps:
  - {control: healthy/echo, relies_on: [isolation/crash-at-start, isolation/hang-at-start]}
  - wait: 6 * settle
    expect: {spawns: {server: broken, at_most: 20}}
