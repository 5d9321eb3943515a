format: 1
title: A crash ends all the calls that were pending, and none runs twice
basis:
  resilience: Only the first caller hears of the crash, and the others wait out their timeouts.
severity: critical
cause: runs-calls-twice
# There a crash is a broken stream, after which the specification asks for a re-issue.
except: [{transport: http, revision: 2026-07-28}]

servers:
  bank:
    tools: [balance, transfer]
    script:
      # The calls may be in one process or in one each.
      - {when: {call: transfer}, delivery: 1, during: busy, do: [effect, hold, crash]}
settings:
  bank: {supports_parallel_tool_calls: true, timeout: 1.5 * recovery}

steps:
  - control: bank/balance
  - {server: bank, do: {enter: busy}}
  - {call: bank/transfer, copies: 2, as: payments, background: true, given: {reached: {at_least: 1}}}
  - wait: 0.5 * settle
  - {server: bank, do: [{leave: busy}, release]}
  - {join: payments, relies_on: crash/pending-call-fails-promptly, cause: waits-for-lost-calls}
  - {about: payments, expect: {effects: {at_most: 1}}}
  - {about: payments, expect: {any_of: [answered, fails]}, cause: false-success}
  - {about: payments, expect: {ends_within: recovery}, relies_on: crash/pending-call-fails-promptly, cause: waits-for-lost-calls}
  # Some hosts resend only once the server is back.
  - {call: bank/balance, retry: grace, until: answered}
  - {about: payments, expect: {effects: {at_most: 1}}}
