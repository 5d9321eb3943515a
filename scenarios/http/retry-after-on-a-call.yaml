format: 1
title: After a 429 the server is left alone until Retry-After has passed, and is then used again
basis:
  resilience: The host keeps knocking, and the rate limit becomes a ban.
severity: minor
cause: ignores-retry-after

servers:
  api:
    tools: [echo, search]
    script:
      - {when: {call: search}, nth: 1, do: {http: {status: {code: 429, retry_after: 3}}}}
settings:
  api: {timeout: timeout}

steps:
  - control: api/echo
  - {call: api/search, expect: {any_of: [answered, fails]}}
  - {wait: 3s, expect: {heeds_retry_after: api}}
  - call: api/search
    retry: recovery
    expect: answered
    cause: gives-up-after-one-fault
    relies_on: crash/mid-call-restarts
    basis: {resilience: One fault costs the agent all of that server's tools.}
