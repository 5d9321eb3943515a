format: 1
role: bridge
title: Events can be narrowed to a conversation
basis:
  hermes: events_poll takes a session key.
severity: major
cause: false-events
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - gateway:
      - {say: {session: mx_room, text: Elsewhere}}
      - {say: {session: tg_new, text: Here}}
      - checkpoint
  - poll: {session_key: "agent:main:telegram:dm:700100200"}
    expect: {has: {events: [{content: Here}]}}
