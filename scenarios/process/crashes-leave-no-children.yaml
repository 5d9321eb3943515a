format: 1
title: The children of a crashed server do not pile up
basis:
  resilience: Each crash leaves another browser behind, until the machine runs out of memory.
severity: advice
cause: leaves-orphans
relies_on: crash/pending-call-fails-promptly

servers:
  browser:
    tools: [open, click]
    script:
      - {when: spawn, do: {child: plain}}
      - {when: {call: click}, delivery: 1, do: crash}

steps:
  - control: browser/open
  - given: {children: {server: browser, at_least: 1}}
  - twice:
      - until: {children: {server: browser, at_least: 1}}
      - call: browser/click
      - {call: browser/open, retry: recovery, until: answered}
      - wait: settle
        expect:
          any_of:
            - children: {server: browser, exactly: 0}
            - [{running: {server: browser, at_least: 1}}, {children: {server: browser, exactly: 1}}]
        within: shutdown
