format: 1
title: A server that can answer nothing else during a long call is not given up
basis:
  resilience: The liveness probe falls due in the middle of a build, and the restart destroys it.
severity: major
cause: cuts-calls-short

servers:
  builder:
    tools: [status, build]
    script:
      - {when: {call: build}, do: [{enter: busy}, {delay: keepalive + settle}, {leave: busy}, reply, release]}
      - {when: list, during: busy, do: [hold, reply], optional: true}
      - {when: ping, during: busy, do: [hold, reply], optional: true}
settings:
  builder: {keepalive_interval: idle, connect_timeout: connect_timeout, timeout: keepalive + 3 * grace}

steps:
  - control: builder/status
  - {call: builder/build, expect: [answered, {deliveries: 1}]}
