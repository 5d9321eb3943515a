format: 1
title: A server comes back after each of seven crashes
basis:
  resilience: A long-running agent loses a server for good over crashes that were days apart.
severity: advice
cause: gives-up-on-a-server
relies_on: crash/mid-call-restarts

servers:
  files:
    tools: [read, index]
    script:
      - {when: {call: index}, delivery: 1, do: crash}

steps:
  - control: files/read
  - call: files/index
  - {call: files/read, retry: recovery, expect: answered}
  - twice:
      - call: files/index
      - {call: files/read, retry: recovery, expect: answered}
      - call: files/index
      - {call: files/read, retry: recovery, expect: answered}
      - call: files/index
      - {call: files/read, retry: recovery, expect: answered}
