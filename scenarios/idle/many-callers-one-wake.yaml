format: 1
title: Callers that arrive together wake the server once
basis:
  resilience: Each caller starts a process, and calls fail when the spare ones are torn down.
severity: minor
cause: idle-stop-misfires
relies_on: idle/stops-and-wakes

servers:
  browser:
    tools: [open]
    script:
      - {when: handshake, do: [{delay: 0.5 * settle}, reply]}
settings:
  browser: {idle_timeout_seconds: idle}

steps:
  - control: browser/open
  - twice:
      - given: {running: {server: browser, exactly: 0}}
        within: idle + grace
      - {call: browser/open, copies: 12, as: wake, expect: answered}
      - wait: 0.5 * settle
        expect: {handshakes: {server: browser, since: wake, exactly: 1}}
