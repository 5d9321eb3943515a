format: 1
role: server
title: A second client can open a session, and the first goes on
basis:
  resilience: The first client takes the server for itself, or loses it to the next.
severity: major
cause: mishandles-sessions
revisions: 2025-11-25
transports: http

steps:
  - {request: $LIST, given: answered}
  - {request: $HANDSHAKE, expect: answered}
  - {request: $LIST, expect: answered}
