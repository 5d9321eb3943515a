format: 1
title: A call is not repeated on a new process that has dropped the tool
basis:
  resilience: The repeat goes to a server that no longer has the tool, and its outcome is misreported.

servers:
  files:
    tools: [read, {name: search, hints: idempotent}]
    script:
      - {when: {call: search}, delivery: 1, do: [effect, {remove: search}, crash]}

steps:
  - control: files/read
  - {call: files/search, expect: [fails, {deliveries: 1}]}
  - {call: files/read, retry: recovery, expect: answered}
