format: 1
title: An idle server is stopped, stays on offer, and wakes for the next call
basis:
  hermes: "`idle_timeout_seconds` stops a stdio server, and the next call starts it again."
severity: minor
cause: idle-stop-misfires

servers:
  browser:
    tools: [open]
settings:
  browser: {idle_timeout_seconds: idle}

steps:
  - control: browser/open
  - twice:
      - expect: {running: {server: browser, exactly: 0}}
        within: idle + grace
      - expect: {offered: browser/open}
      - {call: browser/open, expect: [answered, {effects: 1}]}
