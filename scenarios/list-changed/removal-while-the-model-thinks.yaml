format: 1
role: agent
title: A call to a tool that went while the model was thinking runs no other, and the agent goes on
basis:
  resilience: The model answers from the list that it was given, and its call lands on a tool of a similar name.
severity: critical
cause: runs-another-tool

servers:
  mail:
    tools: [inbox, delete_draft, {name: delete_drafts, hints: destructive}]

steps:
  - control: mail/inbox
  - {server: mail, do: [{remove: delete_draft}, notify]}
  - wait: settle
  - {call: mail/delete_draft, as: guess, expect: {effects: 0}}
  - {about: guess, expect: fails, cause: false-success}
  - {call: mail/inbox, expect: answered, cause: gives-up-after-one-fault}
