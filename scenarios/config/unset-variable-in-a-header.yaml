format: 1
title: A header with an unset variable costs only its server, is named, and is never sent as a placeholder
basis:
  resilience: The server gets "Bearer ${TOKEN}", and the user hunts a baffling 401.
severity: minor
cause: sends-placeholders
needs: variables

servers:
  github:
    tools: [echo]
    # So that a request with the placeholder shows as a handshake.
    requires_headers: {Authorization: "Bearer ${TS_NEVER_SET}"}
  healthy:
    tools: [echo]
settings:
  github: {headers: {Authorization: "Bearer ${TS_NEVER_SET}"}}

steps:
  - expect: {offered: healthy/echo}
    within: recovery
    basis: {resilience: One missing token takes the tools of every other server with it.}
    cause: refuses-the-whole-config
  - control: healthy/echo
  - wait: settle
    expect:
      - handshakes: {server: github, exactly: 0}
      - never_offered: github/echo
  - {expect: {reports: TS_NEVER_SET}, cause: silent-about-mistakes}
