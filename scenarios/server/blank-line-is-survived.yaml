format: 1
role: server
title: An empty line is not taken for the end of input
basis:
  resilience: A client that writes one newline too many loses the server.
severity: major
cause: dies-of-bad-input

steps:
  - {request: $LIST, given: answered}
  - line: ""
  - {request: $LIST, expect: answered}
