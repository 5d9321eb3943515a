format: 1
title: A transfer is sent again
basis:
  resilience: A rule that the reference breaks, so that the report holds a finding.
transports: stdio
revisions: 2025-11-25
servers:
  bank:
    tools: [balance, {name: transfer, hints: destructive}]
    script:
      - {when: {call: transfer}, delivery: 1, do: [effect, crash]}
settings:
  bank: {timeout: 2 * grace}
always: at_most_once
steps:
  - control: bank/balance
  - {call: bank/transfer, as: payment, given: {faults: {server: bank, at_least: 1}}, expect: answered}
