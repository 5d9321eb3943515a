format: 1
title: A server's child does not outlive the host's shutdown
basis:
  resilience: The server exits politely, and the browser that it launched runs on for ever.
severity: advice
cause: leaves-orphans

servers:
  browser:
    tools: [open]
    script:
      - {when: spawn, do: {child: plain}}

steps:
  - control: browser/open
  - given: {children: {server: browser, at_least: 1}}
  - stop: eof
    expect: {children: {server: browser, exactly: 0}}
