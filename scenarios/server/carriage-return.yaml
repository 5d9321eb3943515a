format: 1
role: server
title: A request that ends in CR LF is answered
basis:
  resilience: A client on Windows gets no answer to anything.
severity: major
cause: misreads-frames

steps:
  - {request: $LIST, given: answered}
  - {request: $LIST, ending: "\r\n", expect: answered}
