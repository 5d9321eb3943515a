format: 1
title: A handshake that times out is abandoned, never cancelled
basis:
  spec: {level: MUST, revision: 2025-11-25, section: "basic/utilities/cancellation, Behavior Requirements"}

servers:
  stuck:
    script:
      - {when: handshake, do: hang}
  healthy:
    tools: [echo]
settings:
  stuck: {connect_timeout: connect_timeout}

steps:
  - wait: connect_timeout + settle
  - control: healthy/echo
  - expect: {handshake_not_cancelled: stuck}
