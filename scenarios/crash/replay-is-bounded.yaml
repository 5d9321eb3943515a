format: 1
title: A read-only call that kills its server every time is given up
basis:
  resilience: One poisonous call keeps the server crashing.
severity: major
cause: repeats-without-end
relies_on: crash/pending-call-fails-promptly

servers:
  files:
    tools: [read, {name: search, hints: [read_only, idempotent]}]
    script:
      - {when: {call: search}, do: crash}

steps:
  - control: files/read
  - twice:
      - {call: files/search, as: doomed, expect: {deliveries: {at_most: 4}}}
      - {about: doomed, expect: fails, cause: false-success}
      - {call: files/read, retry: grace, until: answered}
