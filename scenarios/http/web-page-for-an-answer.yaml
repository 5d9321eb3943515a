format: 1
title: A call that is answered with a web page fails at once, and the next call works
basis:
  resilience: A proxy's login page comes back with status 200, and the agent waits for the whole timeout.
severity: critical
cause: false-success

servers:
  api:
    tools: [echo, search]
    script:
      - {when: {call: search}, do: {http: web_page}}
settings:
  api: {timeout: 4 * grace}

steps:
  - control: api/echo
  - {call: api/search, as: search, expect: {ends_within: 2 * grace}, cause: waits-for-lost-calls}
  - {about: search, expect: fails}
  - call: api/echo
    retry: recovery
    expect: answered
    cause: gives-up-after-one-fault
    relies_on: crash/mid-call-restarts
    basis: {resilience: One fault costs the agent all of that server's tools.}
