format: 1
title: A reply with an id that was never sent goes to nobody, and the next call works
basis:
  resilience: The host guesses whose reply it is, or stops reading the connection.
severity: critical
cause: wrong-caller
relies_on: hang/call-times-out
# Over Streamable HTTP a reply comes on its own request's stream, so there is nothing to guess.
transports: [stdio, sse]

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, do: [{flawed_reply: wrong_id}, hang]}
settings:
  files: {timeout: timeout}

steps:
  - control: files/list
  - twice:
      - {call: files/read, expect: fails}
      - call: files/list
        retry: recovery
        expect: answered
        cause: gives-up-after-one-fault
        relies_on: crash/mid-call-restarts
        basis: {resilience: One fault costs the agent all of that server's tools.}
