format: 1
title: A restarted server that never answers its listing is not left wedged
basis:
  resilience: The server counts as connected, yet no call is ever sent to it again.
severity: major
cause: ignores-the-connect-timeout
relies_on: crash/mid-call-restarts

servers:
  files:
    tools: [read, index]
    script:
      - {when: {call: index}, delivery: 1, do: [{enter: distracted}, crash]}
      - {when: list, during: distracted, optional: true, do: [{leave: distracted}, hang]}
settings:
  files: {timeout: timeout, connect_timeout: connect_timeout}

steps:
  - control: files/read
  - twice:
      - call: files/index
      - wait: connect_timeout
      - {call: files/read, retry: recovery, expect: answered}
