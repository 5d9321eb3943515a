format: 1
title: After invalid_grant a call fails at once, and asks for a new token once at most
basis:
  resilience: The host hammers the token endpoint, or the model sees timeouts that it cannot explain.
severity: minor
cause: hammers-after-refusal
transports: http

servers:
  mail:
    tools: [read]
    oauth: {lifetime: 2}
settings:
  mail: {timeout: 4 * grace}

steps:
  # The first token may be over before a slow host is up.
  - {call: mail/read, retry: recovery, given: answered}
  - {server: mail, do: revoke_grant, as: revocation}
  - wait: 2.6s
  - {call: mail/read, times: 3, as: refused, expect: {refreshes: {server: mail, since: revocation, at_most: 4}}}
  - {about: refused, expect: fails, cause: false-success}
  - {about: refused, expect: {ends_within: 2 * grace}, cause: waits-for-a-sign-in}
