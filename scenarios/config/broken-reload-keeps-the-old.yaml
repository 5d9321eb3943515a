format: 1
title: A config that cannot be read leaves the old one in force
basis:
  resilience: One slip of the editor takes every tool away in mid-conversation.
severity: minor
cause: reload-disturbs
relies_on: config/reload-adds-and-removes

servers:
  files:
    tools: [read]
  new:
    tools: [echo]
settings:
  new: {absent: true}

steps:
  - control: files/read
  - twice:
      - reload: {broken: true}
      - wait: 3 * settle
      - {call: files/read, expect: [answered, {offered: files/read}]}
  # This shows that the subject does reload, and still can.
  - {reload: {settings: {new: {}}}, given: {offered: new/echo}}
