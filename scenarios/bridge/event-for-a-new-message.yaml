format: 1
role: bridge
title: A new message becomes one event
basis:
  hermes: events_poll gives the events since a cursor.
severity: major
cause: loses-events

steps:
  - catch_up: true
  - gateway: [{say: {session: tg_new, text: And on Sunday?}}, checkpoint]
  - poll: {}
    expect:
      has:
        events:
          - {type: message, session_key: "agent:main:telegram:dm:700100200", role: user, content: And on Sunday?}
  - wait: settle
  - {poll: {}, expect: {has: {events: []}}}
