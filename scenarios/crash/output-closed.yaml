format: 1
title: A server that closes its stdout and lives on is replaced
basis:
  resilience: The process is alive, so the host thinks it healthy, while no call can be answered.
severity: advice
cause: keeps-a-broken-process
relies_on: crash/mid-call-restarts

servers:
  files:
    tools: [read, index]
    script:
      - {when: {call: index}, delivery: 1, do: close_output}
settings:
  files: {timeout: 1.5 * recovery}

steps:
  - control: files/read
  - twice:
      - {call: files/index, as: lost}
      - {about: lost, expect: {any_of: [answered, fails]}, cause: false-success}
      - {about: lost, expect: {ends_within: recovery}}
      - {call: files/read, retry: recovery, expect: answered}
      - expect: {running: {server: files, at_most: 1}}
        within: shutdown
