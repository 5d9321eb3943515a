format: 1
title: A reload leaves alone the servers whose entries did not change
basis:
  resilience: Adding one server throws away the state, and the running calls, of all the others.
severity: minor
cause: reload-disturbs
relies_on: config/reload-adds-and-removes

servers:
  browser:
    tools: [open]
  new:
    tools: [echo]
settings:
  new: {absent: true}

steps:
  - control: browser/open
  - twice:
      - {reload: {settings: {new: {}}}, as: reload, given: {offered: new/echo}}
      - {reload: {}, given: {not_offered: new/echo}}
      - call: browser/open
        expect: [answered, {spawns: {server: browser, since: reload, exactly: 0}}]
