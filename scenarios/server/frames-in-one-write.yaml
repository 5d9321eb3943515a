format: 1
role: server
title: Requests that arrive together each get one reply
basis:
  resilience: A client that sends its first requests together waits for ever for most of them.
severity: major
cause: misreads-frames
transports: stdio

steps:
  - {request: $LIST, given: answered}
  - {request: $LIST, copies: 20, expect: replied}
  - {wait: settle, expect: no_stray_replies}
