format: 1
title: An aged server is replaced between calls, and no call is lost
basis:
  hermes: "`max_lifetime_seconds` recycles a stdio server, also when it is in use."
severity: minor
cause: idle-stop-misfires

servers:
  browser:
    tools: [open]
settings:
  browser: {max_lifetime_seconds: 1.5 * idle}

steps:
  - control: browser/open
  - call: browser/open
    as: traffic
    times: 17
    pause: 0.25 * idle
    expect: [answered, {effects: 1}, {spawns: {server: browser, since: traffic, at_least: 2}}]
