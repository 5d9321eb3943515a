format: 1
role: bridge
title: Tool output and terminal sessions make no events
basis:
  resilience: The client takes a tool's output, or a private session, for a chat message.
severity: major
cause: false-events
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - gateway:
      - {say: {session: tg_new, text: Raw output, role: tool}}
      - {say: {session: cli_local, text: Typed in a terminal}}
      - {say: {session: tg_new, text: It will be dry, role: assistant}}
      - checkpoint
  - {poll: {}, expect: {has: {events: [{role: assistant, content: It will be dry}]}}}
