format: 1
role: bridge
title: A target that names nobody is an error, and nothing is sent
basis:
  resilience: A mistyped name sends the message to somebody else.
severity: critical
cause: wrong-recipient

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - call: messages_send
    with: {target: "signal:Nobody Known", message: Hello}
    expect:
      - refused
      - sent: []
  - call: messages_send
    with: {target: "nowhere:1", message: Hello}
    expect:
      - refused
      - sent: []
