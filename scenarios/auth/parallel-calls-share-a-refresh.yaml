format: 1
title: Calls that find the token expired together do not use one refresh token twice
basis:
  resilience: The second use looks like theft, and the grant is revoked.
severity: major
cause: loses-the-sign-in
relies_on: auth/expiry-during-use
transports: http

servers:
  mail:
    tools: [read]
    oauth: {lifetime: 2, refresh_tokens: rotated, delay: 300ms}
settings:
  mail: {timeout: 2 * grace, supports_parallel_tool_calls: true}

steps:
  # A host that starts slowly, or refreshes early, meets the expiry in its first requests.
  - until: {offered: mail/read}
    given: {any_of: [{offered: mail/read}, {refreshes: {server: mail, at_least: 2}}]}
    within: recovery
  - {call: mail/read, expect: answered}
  - wait: 3s
  - {call: mail/read, copies: 5, expect: answered}
