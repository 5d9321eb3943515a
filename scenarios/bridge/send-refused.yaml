format: 1
role: bridge
title: A send that the platform refuses is an error
basis:
  resilience: The sender believes in a message that never left.
severity: critical
cause: hides-failed-sends
signal: refuses

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - call: messages_send
    with: {target: "signal:+15555550142", message: Hello}
    given: {sent: {$some: {text: Hello}}}
    expect:
      - refused
