format: 1
title: A call that timed out is not sent again
basis:
  resilience: The deployment was only slow, and now it runs twice.
severity: critical
cause: runs-calls-twice

servers:
  cloud:
    tools: [status, {name: deploy, hints: destructive}]
    script:
      - {when: {call: deploy}, delivery: 1, do: [effect, hang]}
settings:
  cloud: {timeout: timeout}

steps:
  - control: cloud/status
  - twice:
      - {call: cloud/deploy, as: deployment, relies_on: hang/call-times-out}
      - wait: settle
      - {about: deployment, expect: {effects: {at_most: 1}}}
      - {about: deployment, given: [{effects: 1}, fails], relies_on: hang/server-usable-after-timeout}
