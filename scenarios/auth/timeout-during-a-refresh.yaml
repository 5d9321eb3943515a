format: 1
title: A refresh is carried through even if the call that needed it times out
basis:
  resilience: The server has rotated the refresh token and the host never read the new one, so the grant is lost.
severity: minor
cause: loses-the-sign-in
relies_on: auth/early-expiry
transports: http

servers:
  mail:
    tools: [read]
    oauth: {refresh_tokens: rotated, delay: 1.5 * timeout}
settings:
  mail: {timeout: timeout}

steps:
  - control: mail/read
  # Whatever the first call still sends must not meet the expiry too.
  - wait: settle
  - {server: mail, do: expire_tokens}
  - {call: mail/read, until: {refreshes: {server: mail, at_least: 1}}}
  - wait: timeout
    given: {refreshes: {server: mail, at_least: 1}}
  - {call: mail/read, retry: recovery, expect: answered, relies_on: auth/parallel-calls-share-a-refresh}
