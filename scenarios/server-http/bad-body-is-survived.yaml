format: 1
role: server
title: A body that is no message does not end the session
basis:
  resilience: One bug in a client takes every tool away.
severity: major
cause: dies-of-bad-input
transports: http

steps:
  - {request: $LIST, given: answered}
  - line: this is not JSON
  - line: "[]"
  - bytes: [123, 255, 254, 125]
  - {request: $LIST, expect: answered}
