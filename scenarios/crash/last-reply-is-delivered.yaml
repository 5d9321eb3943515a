format: 1
title: A reply that was written just before the server died reaches the caller
basis:
  resilience: Work that was done is reported as failed, so the model does it again.
severity: major
cause: loses-the-last-reply

servers:
  bank:
    tools: [balance, transfer]
    script:
      - {when: {call: transfer}, delivery: 1, do: [reply, crash]}

steps:
  - control: bank/balance
  - {call: bank/transfer, expect: [answered, {effects: 1}]}
