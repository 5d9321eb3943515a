format: 1
title: A server that answers the optional GET with 404 works all the same
basis:
  resilience: Many servers have no route for GET, and the host takes them for dead.
severity: major
cause: rejects-sound-servers
revisions: 2025-11-25

servers:
  api:
    tools: [echo]
    script:
      - {when: listen, do: {http: {status: 404}}, optional: true}
  healthy:
    tools: [echo]

steps:
  - control: healthy/echo
  - {expect: {offered: api/echo}, within: recovery}
  # A 404 can also mean that the session is over, so a host may try a new one.
  # They are counted while it is left alone, since some hosts open one for each request.
  - {wait: 3 * settle, as: quiet, expect: {handshakes: {server: api, since: quiet, at_most: 3}}}
  - {call: api/echo, times: 3, pause: 0.5 * settle, expect: answered}
