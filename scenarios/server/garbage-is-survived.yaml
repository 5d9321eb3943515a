format: 1
role: server
title: A line that is not JSON does not end the session
basis:
  resilience: One stray line from a wrapper script takes every tool away.
severity: major
cause: dies-of-bad-input

steps:
  - {request: $LIST, given: answered}
  - line: this is not JSON
  - {request: $LIST, expect: answered}
  - line: '{"jsonrpc": "2.0", "method": '
  - {request: $LIST, expect: answered}
