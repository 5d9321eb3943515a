format: 1
title: Stray lines on a server's stdout are skipped
basis:
  resilience: One banner or debug print makes a working server unusable.
severity: major
cause: chokes-on-stray-output

servers:
  chatty:
    tools: [echo]
    script:
      - {when: spawn, do: {print: Server listening on stdio}}
      - when: {call: echo}
        do: [{print: ""}, {print: '{"level": "info", "msg": "handling"}'}, {print: "[1, 2"}, reply]

steps:
  - given: {faults: {server: chatty, at_least: 1}}
    expect: {offered: chatty/echo}
    within: recovery
  - {call: chatty/echo, times: 2, expect: [answered, {effects: 1}]}
