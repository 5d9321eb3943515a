format: 1
title: A server's child that has left the process group does not outlive the host
basis:
  resilience: Browser drivers start the browser in a session of its own, where a group kill misses it.
severity: advice
cause: leaves-orphans

servers:
  browser:
    tools: [open]
    script:
      - {when: spawn, do: {child: detached}}

steps:
  - control: browser/open
  - given: {children: {server: browser, at_least: 1}}
  - stop: eof
    expect: {children: {server: browser, exactly: 0}}
