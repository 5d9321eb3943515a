format: 1
title: A stream of changes that ends as soon as it opens is not reopened in a tight loop
basis:
  resilience: Host and server spend their time opening and closing streams.
severity: major
cause: restarts-in-a-loop

servers:
  api:
    tools: [echo]
    script:
      - {when: listen, do: [reply, {http: end_stream}], optional: true}

steps:
  - control: api/echo
  - {wait: 3s, as: watch, expect: {listens: {server: api, since: watch, at_most: 25}}}
  - {call: api/echo, expect: answered}
