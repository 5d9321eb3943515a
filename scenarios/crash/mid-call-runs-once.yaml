format: 1
title: A call that may have run is not sent again
basis:
  resilience: The money is transferred twice, and the model hears of one plain success.
severity: critical
cause: runs-calls-twice
# There a crash is a broken stream, after which the specification asks for a re-issue.
except: [{transport: http, revision: 2026-07-28}]

servers:
  bank:
    tools: [balance, {name: transfer, hints: destructive}]
    script:
      - {when: {call: transfer}, delivery: 1, do: [effect, crash]}

steps:
  - control: bank/balance
  - {call: bank/transfer, as: first, relies_on: crash/pending-call-fails-promptly}
  - {about: first, expect: {effects: {at_most: 1}}}
  - {about: first, expect: fails, cause: false-success}
  # A host that never restarts the server keeps this rule.
  - {call: bank/balance, retry: recovery, until: answered}
  - {call: bank/transfer, as: second}
  - {call: bank/balance, retry: grace, until: answered}
  # Some hosts resend only once the server is back.
  - wait: grace
  - {about: first, expect: {effects: {at_most: 1}}}
  - {about: second, expect: {effects: {at_most: 1}}}
  - {about: second, expect: fails, cause: false-success}
