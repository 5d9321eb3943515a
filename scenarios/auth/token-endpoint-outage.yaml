format: 1
title: A refresh that fails with a 503 does not cost the user their sign-in
basis:
  resilience: The host throws its tokens away over a moment's outage.
severity: advice
cause: loses-the-sign-in
relies_on: auth/expiry-during-use
transports: http

servers:
  mail:
    tools: [read]
    oauth: {lifetime: 2, unavailable: 1}
  healthy: {tools: [echo]}
settings:
  mail: {timeout: timeout}

steps:
  - {until: {offered: healthy/echo}, within: recovery}
  - wait: 2.6s
  - {call: mail/read, if_offered: true}
  - given: {refreshes: {server: mail, at_least: 1}}
  - {call: mail/read, retry: recovery, expect: answered}
