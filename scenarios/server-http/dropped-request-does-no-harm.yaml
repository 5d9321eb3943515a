format: 1
role: server
title: A client that drops the stream of a request is served afterwards
basis:
  resilience: One closed connection ends the session, or the whole server.
severity: major
cause: mishandles-streams
transports: http

steps:
  - {request: $LIST, given: answered}
  - {request: $LIST, hang_up: true}
  - wait: 0.5 * settle
  - {request: $LIST, expect: answered}
