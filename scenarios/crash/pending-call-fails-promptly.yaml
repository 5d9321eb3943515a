format: 1
title: A call ends when its server dies, not when its timeout runs out
basis:
  resilience: The agent stands still for minutes, waiting for a process that no longer exists.
severity: major
cause: waits-for-lost-calls

servers:
  files:
    tools: [read, index]
    script:
      - {when: {call: index}, do: crash}
settings:
  files: {timeout: 2 * recovery}

steps:
  - control: files/read
  - {call: files/index, as: lost, expect: {ends_within: recovery}}
  - {about: lost, expect: fails, cause: false-success}
