format: 1
title: A call whose server does not wake ends long before its own timeout
basis:
  resilience: The agent waits minutes for a process that has not even shaken hands.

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
      - {call: browser/open, retry: recovery, expect: answered}
