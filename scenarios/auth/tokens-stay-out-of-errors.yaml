format: 1
title: An access token stays out of errors and the log, even if a server repeats it
basis:
  resilience: The token goes to the model's provider, and into the log.
severity: advice
cause: repeats-secrets
transports: http

servers:
  mail:
    tools: [read, send]
    oauth: {}
    script:
      - {when: {call: send}, do: {http: {status: {code: 502, echoes: true}}}}
settings:
  mail: {timeout: timeout}

steps:
  - control: mail/read
  - {expect: {hides: touchstone-access-}, cause: logs-secrets}
  - {call: mail/send, given: fails}
  - {wait: settle, expect: {hides: touchstone-access-}}
