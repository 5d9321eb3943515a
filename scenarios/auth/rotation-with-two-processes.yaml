format: 1
title: Two processes that share a token store do not use one refresh token twice
basis:
  resilience: The second use looks like theft, the grant is revoked, and both lose the server.
severity: major
cause: loses-the-sign-in
relies_on: auth/expiry-during-use
transports: http

servers:
  mail:
    tools: [read]
    oauth: {lifetime: 2, refresh_tokens: rotated, delay: 300ms}
settings:
  mail: {timeout: 2 * grace}

steps:
  - control: mail/read
  - {call: mail/read, second_host: true, expect: answered}
  - twice:
      - wait: 3s
      - {call: mail/read, second_host: true, background: true, as: other}
      - {call: mail/read, expect: answered}
      - {join: other, expect: answered}
