format: 1
title: After a 429 at start-up, the server is left alone until its Retry-After has passed
basis:
  resilience: The start-up retries are used up inside the pause, and the rate limit becomes a ban.
severity: advice
cause: ignores-retry-after

servers:
  healthy: {tools: [echo]}
  api:
    tools: [echo]
    script:
      - {when: handshake, nth: 1, do: {http: {status: {code: 429, retry_after: 3}}}}

steps:
  # A host that does not try again keeps this rule.
  - {until: {offered: api/echo}, within: 3s + grace, expect: {heeds_retry_after: api}}
  - {control: healthy/echo, relies_on: isolation/crash-at-start}
