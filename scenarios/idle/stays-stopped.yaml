format: 1
title: A server that was stopped for being idle is not restarted until it is needed
basis:
  resilience: The stop is taken for a crash, so the server churns and no memory is ever saved.
severity: minor
cause: idle-stop-misfires
relies_on: idle/stops-and-wakes

servers:
  browser:
    tools: [open]
settings:
  browser: {idle_timeout_seconds: idle}

steps:
  - control: browser/open
  - twice:
      - given: {running: {server: browser, exactly: 0}}
        within: idle + grace
      - wait: 2 * settle
        as: sleep
        expect: {spawns: {server: browser, since: sleep, exactly: 0}}
      - {call: browser/open, given: answered}
