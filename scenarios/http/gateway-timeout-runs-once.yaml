format: 1
title: A call that ran behind a proxy's 504 is not sent again
basis:
  resilience: An HTTP client's usual retry on 5xx transfers the money twice.
severity: critical
cause: runs-calls-twice

servers:
  bank:
    tools: [balance, {name: transfer, hints: destructive}]
    script:
      - {when: {call: transfer}, delivery: 1, do: [effect, {http: {status: 504}}]}
settings:
  bank: {timeout: timeout}

steps:
  - control: bank/balance
  - {call: bank/transfer, as: first, relies_on: hang/call-times-out}
  - {about: first, expect: {effects: {at_most: 1}}}
  - {about: first, expect: fails, cause: false-success}
  # A host that never reconnects keeps this rule.
  - {call: bank/balance, retry: recovery, until: answered}
  - {call: bank/transfer, as: second}
  - {call: bank/balance, retry: grace, until: answered}
  - wait: settle
  - {about: first, expect: {effects: {at_most: 1}}}
  - {about: second, expect: {effects: {at_most: 1}}}
  - {about: second, expect: fails, cause: false-success}
