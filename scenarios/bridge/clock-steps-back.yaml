format: 1
role: bridge
title: A message stored after the clock stepped back is an event
basis:
  resilience: After a correction of the clock, messages are lost until it has caught up.
severity: major
cause: loses-events
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - gateway: [{say: {session: tg_new, text: First}}, checkpoint]
  - {poll: {}, given: {has: {events: [{content: First}]}}}
  - gateway: [{say: {session: tg_new, text: Second, after: -30}}, checkpoint]
  - {poll: {}, expect: {has: {events: [{content: Second}]}}}
