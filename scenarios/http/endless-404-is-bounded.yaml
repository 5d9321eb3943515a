format: 1
title: A call that gets a 404 in every new session is given up, and the next call works
basis:
  resilience: The host opens session after session, and the call never ends.
severity: major
cause: repeats-without-end
revisions: 2025-11-25

servers:
  api:
    tools: [echo, broken]
    script:
      - {when: {call: broken}, do: {http: {status: 404}}}
settings:
  api: {timeout: timeout}

steps:
  - control: api/echo
  - {call: api/broken, as: doomed, expect: {deliveries: {at_most: 4}}}
  - {about: doomed, expect: fails, cause: false-success}
  - call: api/echo
    retry: recovery
    expect: answered
    cause: gives-up-after-one-fault
    relies_on: crash/mid-call-restarts
    basis: {resilience: One fault costs the agent all of that server's tools.}
