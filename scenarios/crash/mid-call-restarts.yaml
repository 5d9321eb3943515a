format: 1
title: A server that dies during a call is started again
basis:
  resilience: One crash costs the agent all of that server's tools for the rest of its run.

servers:
  files:
    tools: [read, index]
    script:
      - {when: {call: index}, delivery: 1, do: crash}

steps:
  - control: files/read
  - twice:
      - call: files/index
      - {call: files/read, retry: recovery, expect: answered}
