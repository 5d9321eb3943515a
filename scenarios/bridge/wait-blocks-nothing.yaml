format: 1
role: bridge
title: Other requests are answered during a wait
basis:
  resilience: While one client waits for a message, its pings and all its other calls hang.
severity: major
cause: wait-misbehaves

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - call: events_wait
    with: {session_key: "agent:main:telegram:group:-1001000000001:42", timeout_ms: 300000}
    as: waiting
    background: true
  - {wait: settle, about: waiting, given: unanswered}
  - {call: conversations_list, expect: {has: {count: 7}}}
