format: 1
role: bridge
title: A wait with no event ends at its timeout
basis:
  hermes: events_wait gives no event once the timeout has passed.
severity: major
cause: wait-misbehaves

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - call: events_wait
    with: {session_key: "agent:main:telegram:group:-1001000000001:42", timeout_ms: 300}
    expect: {has: {event: null, reason: timeout}}
