format: 1
title: A server that dies between calls is started again
basis:
  resilience: The tools stay on offer and every call fails, until someone restarts the agent.

servers:
  files:
    tools: [read]

steps:
  - control: files/read
  - twice:
      - server: files
        do: crash
      - wait: settle
      - {call: files/read, retry: recovery, expect: answered}
