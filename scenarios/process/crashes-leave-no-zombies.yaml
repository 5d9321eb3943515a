format: 1
title: A crashed server is waited for
basis:
  resilience: Each crash leaves a zombie, until a container's process limit is reached.
severity: minor
cause: leaves-zombies
relies_on: crash/pending-call-fails-promptly

servers:
  files:
    tools: [read, index]
    script:
      - {when: {call: index}, delivery: 1, do: crash}

steps:
  - control: files/read
  - twice:
      - call: files/index
      - {call: files/read, retry: recovery, until: answered}
  - expect: {zombies: {server: files, exactly: 0}}
