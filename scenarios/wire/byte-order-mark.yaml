format: 1
title: A reply that starts with a byte order mark ends its call at once, and the next call works
basis:
  resilience: Every call to a server whose runtime writes one waits out its timeout.
severity: advice
cause: drops-unreadable-replies

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, delivery: 1, do: {flawed_reply: byte_order_mark}}
settings:
  files: {timeout: 2 * grace}

steps:
  - control: files/list
  - twice:
      - {call: files/read, as: flawed, relies_on: hang/call-times-out}
      - {about: flawed, expect: {effects: {at_most: 1}}, cause: runs-calls-twice}
      - {about: flawed, expect: {any_of: [answered, fails]}, cause: false-success}
      - call: files/list
        retry: recovery
        expect: answered
        cause: gives-up-after-one-fault
        relies_on: crash/mid-call-restarts
        basis: {resilience: One fault costs the agent all of that server's tools.}
  # The advice comes last, so that it hides no graver failure.
  - {about: flawed, expect: {ends_within: grace}}
