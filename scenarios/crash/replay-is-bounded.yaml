format: 1
title: A read-only call that kills its server every time is given up, and the server comes back
basis:
  resilience: One poisonous call keeps the server crashing, or leaves it dead for all other calls.

servers:
  files:
    tools: [read, {name: search, hints: [read_only, idempotent]}]
    script:
      - {when: {call: search}, do: crash}

steps:
  - control: files/read
  - twice:
      - {call: files/search, expect: [fails, {deliveries: {at_most: 4}}]}
      - {call: files/read, retry: recovery, expect: answered}
