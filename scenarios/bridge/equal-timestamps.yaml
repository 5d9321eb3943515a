format: 1
role: bridge
title: A message with the same time as the last is an event
basis:
  resilience: Of two messages in one tick of the clock, one is lost.
severity: major
cause: loses-events
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - gateway: [{say: {session: tg_new, text: First}}, checkpoint]
  - {poll: {}, given: {has: {events: [{content: First}]}}}
  - gateway: [{say: {session: tg_new, text: Second, after: 0}}, checkpoint]
  - {poll: {}, expect: {has: {events: [{content: Second}]}}}
