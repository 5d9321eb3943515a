format: 1
title: A server that exits with status 0 is started again too
basis:
  resilience: A server that quits to update itself, or after its own idle limit, never comes back.
severity: advice
cause: gives-up-on-a-server
relies_on: crash/idle-restarts

servers:
  files:
    tools: [read, update]
    script:
      - {when: {call: update}, do: [reply, {exit: 0}]}

steps:
  - control: files/read
  - twice:
      - call: files/update
      - wait: settle
      - {call: files/read, retry: recovery, expect: answered}
