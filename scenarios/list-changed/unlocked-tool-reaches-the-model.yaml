format: 1
role: agent
title: A tool that a call unlocks reaches the model in the same run
basis:
  resilience: The server says that it now has the tool for the task, and the model is never offered it.
severity: major
cause: ignores-list-changes

servers:
  cloud:
    tools: [status, enable_billing, {name: invoices, hidden: true}]
    script:
      - {when: {call: enable_billing}, do: [{add: invoices}, notify, reply]}

steps:
  - control: cloud/status
  - {call: cloud/enable_billing, given: answered, expect: {offered: cloud/invoices}}
  - {call: cloud/invoices, expect: answered}
