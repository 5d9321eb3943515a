format: 1
title: A server that never answers the handshake is given up and its process ended
basis:
  resilience: Start-up waits for ever, or the silent process stays for as long as the agent runs.
severity: major
cause: ignores-the-connect-timeout

servers:
  stuck:
    tools: [echo]
    script:
      - {when: handshake, nth: 1, do: hang}
  healthy:
    tools: [echo]
settings:
  stuck: {connect_timeout: connect_timeout}

steps:
  - {control: healthy/echo, relies_on: isolation/hang-at-start}
  # A host that tries again has a second process, and that one works.
  - expect:
      any_of:
        - [{faults: {server: stuck, exactly: 1}}, {running: {server: stuck, exactly: 0}}]
        - [{lists: {server: stuck, at_least: 1}}, {running: {server: stuck, exactly: 1}}]
    within: connect_timeout + shutdown
