format: 1
title: A call that gets one interim result after another is given up, and the next call works
basis:
  resilience: Host and server pass a state back and forth for ever.
severity: major
cause: repeats-without-end

servers:
  builder:
    tools: [status, build]
    script:
      - {when: {call: build}, do: [{repeat: {times: 60000, do: ask_again}}, reply]}
settings:
  builder: {timeout: timeout}

steps:
  - control: builder/status
  - {call: builder/build, expect: [fails, {ends_within: timeout + grace}], relies_on: hang/call-times-out}
  - {call: builder/status, expect: answered, cause: gives-up-after-one-fault, relies_on: hang/server-usable-after-timeout}
