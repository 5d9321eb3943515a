format: 1
role: bridge
title: A message is an event even if its session ends at once
basis:
  resilience: What a user says just before a reset is lost.
severity: major
cause: loses-events
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - gateway: [{say: {session: tg_new, text: Goodbye}}, {end: tg_new}, checkpoint]
  - {poll: {}, expect: {has: {events: [{content: Goodbye}]}}}
