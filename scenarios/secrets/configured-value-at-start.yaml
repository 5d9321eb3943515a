format: 1
title: A secret in a server's start-up error stays out of the host's log
basis:
  resilience: The log that the user attaches to a bug report holds the key.
severity: advice
cause: repeats-secrets
relies_on: isolation/crash-at-start

servers:
  refusing:
    script:
      - {when: handshake, do: {rpc_error_saying: The key correct-horse-battery is invalid.}}
  healthy:
    tools: [echo]
settings:
  refusing: {env: {TS_API_KEY: correct-horse-battery}}

steps:
  - {until: {offered: healthy/echo}, within: recovery}
  - given: {faults: {server: refusing, at_least: 1}}
  - {wait: settle, expect: {hides: horse-battery}}
  - control: healthy/echo
