format: 1
title: A server's crash does not lift its filters, whether or not it is restarted
basis:
  resilience: One crash, and the hidden tools are on offer.
severity: critical
cause: exposes-filtered-tools

servers:
  github:
    tools: [issues, sync, wipe]
    script:
      - {when: {call: sync}, delivery: 1, do: crash}
settings:
  github: {tools: {exclude: [wipe]}}

steps:
  - control: github/issues
  - twice:
      - {call: github/sync, relies_on: crash/pending-call-fails-promptly}
      - {call: github/issues, retry: recovery, until: answered}
      - {call: github/wipe, expect: [{never_offered: github/wipe}, {deliveries: 0}]}
