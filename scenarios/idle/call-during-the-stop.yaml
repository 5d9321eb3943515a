format: 1
title: A call that comes while the server is being stopped waits for a new process
basis:
  resilience: The call is written to a process that is on its way out, and is lost.
severity: minor
cause: idle-stop-misfires
relies_on: idle/stops-and-wakes

servers:
  editor:
    tools: [open]
    script:
      - {when: eof, do: [{delay: 0.5 * settle}, {exit: 0}]}
settings:
  editor: {idle_timeout_seconds: idle}

steps:
  - control: editor/open
  - twice:
      - as: stop
        given: {faults: {server: editor, since: stop, at_least: 1}}
        within: idle + grace
      - {call: editor/open, expect: [answered, {effects: 1}]}
