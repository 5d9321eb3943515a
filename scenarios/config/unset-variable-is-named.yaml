format: 1
title: An unset variable costs only its server, is named, and is never sent as a placeholder
basis:
  resilience: The server gets "${TOKEN}" as its token, and the user hunts a baffling 401.
severity: minor
cause: sends-placeholders
needs: variables

servers:
  github:
    tools: [echo]
  healthy:
    tools: [echo]
settings:
  github: {env: {TS_TOKEN: "${TS_NEVER_SET}"}}

steps:
  - expect: {offered: healthy/echo}
    within: recovery
    basis: {resilience: One missing token takes the tools of every other server with it.}
    cause: refuses-the-whole-config
  - control: healthy/echo
  - wait: settle
    expect:
      - any_of:
          - spawns: {server: github, exactly: 0}
          - env: {server: github, is: {TS_TOKEN: ""}}
          - env: {server: github, is: {TS_TOKEN: null}}
  - {expect: {reports: TS_NEVER_SET}, cause: silent-about-mistakes}
