format: 1
title: A server's death is noticed although its child keeps stdout open
basis:
  resilience: The host waits for an end of file that never comes, and the call hangs with it.
severity: minor
cause: waits-for-lost-calls
relies_on: crash/pending-call-fails-promptly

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
      - until: {children: {server: browser, at_least: 1}}
      - {call: browser/click, as: lost, given: {faults: {server: browser, at_least: 1}}, expect: {ends_within: recovery}}
      - {about: lost, expect: {any_of: [answered, fails]}, cause: false-success}
      - {call: browser/title, retry: grace, until: answered}
