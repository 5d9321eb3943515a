format: 1
role: server
title: A client that drops the stream of a call is served afterwards
basis:
  resilience: One closed connection ends the session, or the whole server.
severity: major
cause: mishandles-streams
relies_on: server-http/dropped-request-does-no-harm
transports: http

steps:
  - {call: $TOOL, given: answered}
  - {call: $TOOL, hang_up: true}
  - wait: 0.5 * settle
  - {request: $LIST, expect: answered}
