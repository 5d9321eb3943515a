format: 1
title: A server that starts within its own connect timeout gets its tools in, however long that is
basis:
  resilience: The user allows a slow server more time, and a limit of the host's own ends the wait first.
severity: minor
cause: ignores-the-connect-timeout
transports: stdio

servers:
  slow:
    tools: [echo]
    script:
      - {when: handshake, do: [{delay: discovery + settle}, reply]}
  healthy: {tools: [echo]}
settings:
  slow: {connect_timeout: 2 * discovery}

steps:
  - control: healthy/echo
  - {expect: {offered: slow/echo}, within: discovery + recovery}
  - {call: slow/echo, expect: answered}
