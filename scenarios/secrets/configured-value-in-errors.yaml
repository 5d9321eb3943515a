format: 1
title: A configured secret is hidden in errors and in the log, whatever it looks like
basis:
  resilience: The server repeats its password in an error, and the host passes it on and logs it.
severity: advice
cause: repeats-secrets

servers:
  database:
    tools: [ping, query]
    script:
      - {when: {call: query}, do: {rpc_error_saying: Login with correct-horse-battery failed.}}
settings:
  database: {env: {TS_DB_PASSWORD: correct-horse-battery}}

steps:
  - control: database/ping
  - {expect: {hides: horse-battery}, cause: logs-secrets}
  - {call: database/query, given: fails}
  - {wait: settle, expect: {hides: horse-battery}}
