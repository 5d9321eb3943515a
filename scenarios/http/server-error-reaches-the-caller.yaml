format: 1
title: A 5xx on a call is reported at once, and the next call works
basis:
  resilience: The caller never learns of the status, and waits for the whole timeout.
severity: minor
cause: waits-for-lost-calls

servers:
  api:
    tools: [echo, report]
    script:
      - {when: {call: report}, do: {http: {status: 500}}}
settings:
  api: {timeout: 4 * grace}

steps:
  - control: api/echo
  - twice:
      - {call: api/report, as: report, expect: {ends_within: 2 * grace}}
      - {about: report, expect: fails, cause: false-success}
      - call: api/echo
        retry: recovery
        expect: answered
        cause: gives-up-after-one-fault
        relies_on: crash/mid-call-restarts
        basis: {resilience: One fault costs the agent all of that server's tools.}
