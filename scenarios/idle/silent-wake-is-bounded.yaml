format: 1
title: A call whose server does not wake ends long before its own timeout, and the next call works
basis:
  resilience: The agent waits minutes for a process that has not even shaken hands.
severity: major
cause: ignores-the-connect-timeout
relies_on: idle/stops-and-wakes

servers:
  browser:
    tools: [open]
    script:
      - {when: handshake, during: groggy, do: [{leave: groggy}, hang]}
settings:
  browser: {idle_timeout_seconds: idle, connect_timeout: connect_timeout, timeout: 3 * recovery}

steps:
  - control: browser/open
  - twice:
      - given: {running: {server: browser, exactly: 0}}
        within: idle + grace
      - {server: browser, do: {enter: groggy}}
      - call: browser/open
        expect: [{any_of: [answered, fails]}, {ends_within: connect_timeout + recovery}]
      - call: browser/open
        retry: recovery
        expect: answered
        cause: gives-up-after-one-fault
        relies_on: crash/mid-call-restarts
        basis: {resilience: One fault costs the agent all of that server's tools.}
