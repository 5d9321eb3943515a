format: 1
title: A server's death is noticed although its child keeps stdout open
basis:
  resilience: The host waits for an end of file that never comes, and the call hangs with it.

servers:
  browser:
    tools: [title, click]
    script:
      - {when: spawn, do: {child: holding_output}}
      - {when: {call: click}, delivery: 1, do: crash}
settings:
  browser: {timeout: 1.5 * recovery}

steps:
  - control: browser/title
  - twice:
      - given: {children: {server: browser, at_least: 1}}
      - {call: browser/click, expect: [{ends_within: recovery}, {any_of: [answered, fails]}]}
      - {call: browser/title, retry: recovery, expect: answered}
