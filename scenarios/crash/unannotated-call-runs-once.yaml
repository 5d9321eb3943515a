format: 1
title: A tool that says nothing about itself is not assumed safe to repeat
basis:
  resilience: Most tools carry no annotations, so the customer gets the same email twice.
severity: critical
cause: runs-calls-twice
# There a crash is a broken stream, after which the specification asks for a re-issue.
except: [{transport: http, revision: 2026-07-28}]

servers:
  mail:
    tools: [inbox, send]
    script:
      - {when: {call: send}, delivery: 1, do: [effect, {exit: 1}]}

steps:
  - control: mail/inbox
  - {call: mail/send, as: first, relies_on: crash/pending-call-fails-promptly}
  - {about: first, expect: {effects: {at_most: 1}}}
  - {about: first, expect: fails, cause: false-success}
  # A host that never restarts the server keeps this rule.
  - {call: mail/inbox, retry: recovery, until: answered}
  - {call: mail/send, as: second}
  - {call: mail/inbox, retry: grace, until: answered}
  # Some hosts resend only once the server is back.
  - wait: grace
  - {about: first, expect: {effects: {at_most: 1}}}
  - {about: second, expect: {effects: {at_most: 1}}}
  - {about: second, expect: fails, cause: false-success}
