format: 1
title: A 429 on the optional stream of changes does not hold up the calls
basis:
  resilience: A limit on open streams costs the user every tool of the server.
severity: minor
cause: rejects-sound-servers

servers:
  api:
    tools: [echo]
    script:
      - {when: listen, do: {http: {status: {code: 429, retry_after: 600}}}, optional: true}
  healthy: {tools: [echo]}

steps:
  - control: healthy/echo
  - {expect: {offered: api/echo}, within: recovery}
  - {call: api/echo, expect: answered}
