format: 1
title: A server that was down for longer than all the retries comes back once it is mended
basis:
  resilience: After a long outage the tools are gone until someone restarts the agent.
severity: advice
cause: gives-up-on-a-server
relies_on: crash/mid-call-restarts

servers:
  files:
    tools: [read, index]
    script:
      - {when: {call: index}, delivery: 1, do: [{enter: broken}, crash]}
      - {when: spawn, during: broken, optional: true, do: {exit: 1}}

steps:
  - control: files/read
  - twice:
      - call: files/index
      - wait: retries
      - server: files
        do: {leave: broken}
      - {call: files/read, retry: probe + recovery, expect: [answered, {offered: files/read}]}
