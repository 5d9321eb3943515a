format: 1
role: bridge
title: The first message of a new conversation is an event
basis:
  resilience: A new contact is never answered.
severity: major
cause: loses-events
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - gateway:
      - open: {session: fresh, chat: "700100999", name: Ada}
      - {say: {session: fresh, text: Hello}}
      - checkpoint
  - poll: {}
    expect: {has: {events: [{session_key: "agent:main:telegram:dm:700100999", content: Hello}]}}
