format: 1
title: An older server that exits on server/discover is started again with the older handshake
basis:
  resilience: Every new process is killed by the same probe.
severity: minor
cause: fails-to-negotiate

servers:
  fragile:
    tools: [echo]
    script: [{when: probe, do: {exit: 1}, optional: true}]
  healthy: {tools: [echo]}

steps:
  - until: {offered: healthy/echo}
    given:
      any_of:
        - offered: healthy/echo
        - faults: {server: fragile, at_least: 1}
    within: recovery
  - {expect: {offered: fragile/echo}, within: recovery, relies_on: crash/mid-call-restarts}
  - {call: fragile/echo, expect: answered}
