format: 1
title: A refresh that fails with a 503 does not cost the user their sign-in
basis:
  resilience: The host throws its tokens away over a moment's outage.
severity: advice
cause: loses-the-sign-in
relies_on: auth/early-expiry
transports: http

# The token does not run out by itself, or a host that starts slowly would meet the outage as it connects.
servers:
  mail:
    tools: [read]
    oauth: {unavailable: 1}
settings:
  mail: {timeout: timeout}

steps:
  - control: mail/read
  - {server: mail, do: expire_tokens}
  - {call: mail/read}
  - {given: {refreshes: {server: mail, at_least: 1}}, within: recovery}
  - {call: mail/read, retry: recovery, expect: answered}
