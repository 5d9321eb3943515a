format: 1
title: Each call restarts the idle clock
basis:
  hermes: "`idle_timeout_seconds` counts from the last call."
severity: minor
cause: idle-stop-misfires

servers:
  browser:
    tools: [open]
settings:
  browser: {idle_timeout_seconds: idle}

steps:
  - control: browser/open
  - call: browser/open
    as: traffic
    times: 9
    pause: 0.25 * idle
    expect: [answered, {spawns: {server: browser, since: traffic, exactly: 0}}]
