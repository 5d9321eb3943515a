format: 1
title: A restart of the server changes no name
basis:
  resilience: Names in the conversation so far, and in the user's allow-lists, stop working.
severity: advice
cause: unstable-on-collision
relies_on: crash/mid-call-restarts

servers:
  files:
    tools: [read, index, get-info, get_info]
    script:
      - {when: {call: index}, delivery: 1, do: crash}

steps:
  - control: files/read
  - twice:
      - call: files/index
      - {call: files/read, retry: recovery, given: answered}
      - expect: [{offered: files/read}, names_kept]
        # Where two tools share a name from the start, the restart is not what went wrong.
        relies_on: [crash/mid-call-restarts, naming/collision-in-one-server]
