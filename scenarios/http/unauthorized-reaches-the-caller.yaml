format: 1
title: A 401 on a call is reported at once, and not hammered
basis:
  resilience: The key has expired, and all that the user sees is a timeout after five minutes.
severity: minor
cause: hammers-after-refusal

servers:
  api:
    tools: [echo, admin]
    script:
      - {when: {call: admin}, do: {http: {status: 401}}}
settings:
  api: {timeout: 4 * grace}

steps:
  - control: api/echo
  - {call: api/admin, as: refused, expect: {deliveries: {at_most: 3}}}
  - {about: refused, expect: {ends_within: 2 * grace}, cause: waits-for-lost-calls}
  - {about: refused, expect: fails, cause: false-success}
