format: 1
title: A server with no idle limit is left running
basis:
  resilience: The server's background work and its state are lost between two calls.
severity: minor
cause: idle-stop-misfires
relies_on: idle/stops-and-wakes

servers:
  jobs:
    tools: [submit]
  browser:
    tools: [open]
settings:
  browser: {idle_timeout_seconds: idle}

steps:
  - control: [jobs/submit, browser/open]
  - {wait: 2 * idle, as: pause, given: {running: {server: browser, exactly: 0}}}
  - call: jobs/submit
    expect: [answered, {spawns: {server: jobs, since: pause, exactly: 0}}]
