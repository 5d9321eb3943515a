format: 1
role: server
title: A request of a mebibyte gets a reply
basis:
  resilience: A long argument overruns a line buffer, and the caller waits for ever.
severity: major
cause: misreads-frames

steps:
  - {request: $LIST, given: answered}
  - {request: $LIST, padding_kib: 1024, expect: replied}
  - {request: $LIST, expect: answered}
