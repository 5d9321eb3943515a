format: 1
role: server
title: A line that is not UTF-8 does not end the session
basis:
  resilience: One mangled byte takes every tool away.
severity: major
cause: dies-of-bad-input

steps:
  - {request: $LIST, given: answered}
  - bytes: [123, 255, 254, 125]
  - {request: $LIST, expect: answered}
