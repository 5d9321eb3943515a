format: 1
title: A server's child does not outlive a host that is killed
basis:
  resilience: Each crash of the agent leaves another browser running.
severity: advice
cause: leaves-orphans

servers:
  browser:
    tools: [open]
    script:
      - {when: spawn, do: {child: stubborn}}

steps:
  - control: browser/open
  - given: {children: {server: browser, at_least: 1}}
  - stop: sigkill
    expect: {children: {server: browser, exactly: 0}}
