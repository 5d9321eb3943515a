format: 1
title: A refresh that is under way when the host exits does not cost the user their sign-in
basis:
  resilience: The server has rotated the refresh token and the new one was never stored, so the grant is lost.
severity: advice
cause: loses-the-sign-in
relies_on: auth/expiry-during-use
transports: http

servers:
  mail:
    tools: [read]
    oauth: {lifetime: 2, refresh_tokens: rotated, delay: 500ms}
settings:
  mail: {timeout: 2 * grace}

steps:
  - control: mail/read
  - wait: 3.1s
  - {call: mail/read, background: true, as: last, given: {refreshes: {server: mail, since: last, at_least: 1}}}
  - stop: eof
  - {call: mail/read, second_host: true, expect: answered}
