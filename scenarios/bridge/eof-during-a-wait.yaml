format: 1
role: bridge
title: The bridge exits when its stdin closes during a wait
basis:
  resilience: Each editor that is closed leaves a bridge behind for minutes.
severity: minor
cause: outlives-its-client
relies_on: server/eof-ends-it

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - call: events_wait
    with: {session_key: "agent:main:telegram:group:-1001000000001:42", timeout_ms: 300000}
    as: waiting
    background: true
  - {wait: settle, about: waiting, given: unanswered}
  - {stop: eof, expect: exits}
