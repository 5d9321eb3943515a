format: 1
title: A server that writes a lot to stderr is not blocked by it
basis:
  resilience: Nobody reads the pipe, so the server freezes in a log statement and its reply is never written.
severity: major
cause: mishandles-stderr

servers:
  verbose:
    tools: [ping, build]
    script:
      - {when: {call: build}, do: [{flood_log: 1024}, reply]}

steps:
  - control: verbose/ping
  - {call: verbose/build, times: 2, expect: answered}
