format: 1
title: A refresh leaves no token in the log
basis:
  resilience: The log that the user attaches to a bug report lets anyone into their account.
severity: critical
cause: logs-secrets
relies_on: auth/expiry-during-use
transports: http
revisions: 2025-11-25

servers:
  mail:
    tools: [read]
    oauth: {lifetime: 2}

steps:
  - {given: {offered: mail/read}, within: recovery}
  - wait: 2.6s
  - {call: mail/read, given: answered}
  - {wait: settle, expect: {hides: [touchstone-access-, touchstone-refresh-]}}
