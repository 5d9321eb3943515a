format: 1
title: A call whose connection is reset after it ran is not sent again
basis:
  resilience: The money is transferred twice, because a proxy dropped the first answer.
severity: critical
cause: runs-calls-twice
# 2026-07-28 asks for a re-issue. See http/broken-stream-in-the-modern-era.
revisions: 2025-11-25

servers:
  bank:
    tools: [balance, {name: transfer, hints: destructive}]
    script:
      - {when: {call: transfer}, delivery: 1, do: [effect, {http: reset}]}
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
