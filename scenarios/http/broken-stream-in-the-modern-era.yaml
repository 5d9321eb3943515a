format: 1
title: A modern call whose stream breaks is issued once more or is reported as failed, and the next call works
basis:
  resilience: >-
    The caller waits for an answer that cannot come. Revision 2026-07-28 asks for a re-issue and makes
    no exception for side effects, so a host may do that or decline to.
severity: minor
cause: waits-for-lost-calls
revisions: 2026-07-28

servers:
  bank:
    tools: [balance, {name: transfer, hints: destructive}]
    script:
      - {when: {call: transfer}, delivery: 1, do: [effect, {http: begin_stream}, {http: reset}]}
settings:
  bank: {timeout: 4 * grace}

steps:
  - control: bank/balance
  - twice:
      - call: bank/transfer
        expect:
          - ends_within: 2 * grace
          - any_of: [[answered, {deliveries: 2}], [fails, {effects: 1}]]
      - call: bank/balance
        retry: recovery
        expect: answered
        cause: gives-up-after-one-fault
        relies_on: crash/mid-call-restarts
        basis: {resilience: One fault costs the agent all of that server's tools.}
