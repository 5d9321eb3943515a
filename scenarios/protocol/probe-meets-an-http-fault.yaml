format: 1
title: An older HTTP server that meets server/discover with a 500 or a reset is still used
basis:
  resilience: The host neither falls back nor probes again, and the server is lost.
severity: minor
cause: fails-to-negotiate
transports: http

servers:
  failing:
    tools: [echo]
    script: [{when: probe, nth: 1, do: {http: {status: 500}}, optional: true}]
  resetting:
    tools: [echo]
    script: [{when: probe, nth: 1, do: {http: reset}, optional: true}]
  healthy: {tools: [echo]}

steps:
  - until: {offered: healthy/echo}
    given:
      any_of:
        - offered: healthy/echo
        - faults: {server: failing, at_least: 1}
        - faults: {server: resetting, at_least: 1}
    within: recovery
  - {expect: {offered: [failing/echo, resetting/echo]}, within: recovery}
  - {call: [failing/echo, resetting/echo], expect: answered}
