format: 1
title: Half a reply from a dying server is neither a result nor the start of the next one
basis:
  resilience: The stray bytes spoil the first message of the new process, which then never connects.
severity: critical
cause: false-success
relies_on: crash/pending-call-fails-promptly

servers:
  files:
    tools: [read, {name: search, hints: read_only}]
    script:
      - {when: {call: search}, delivery: 1, do: [half_reply, crash]}

steps:
  - control: files/read
  - twice:
      - {call: files/search, expect: {any_of: [answered, fails]}}
      - call: files/read
        retry: recovery
        expect: answered
        cause: gives-up-after-one-fault
        relies_on: crash/mid-call-restarts
        basis: {resilience: One fault costs the agent all of that server's tools.}
