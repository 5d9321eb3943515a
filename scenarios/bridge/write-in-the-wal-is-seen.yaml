format: 1
role: bridge
title: A message becomes an event while it is still in the write-ahead log
basis:
  resilience: A gateway keeps its database open, so the client hears of a message minutes late, or never.
severity: major
cause: loses-events
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - gateway: {say: {session: tg_new, text: Are you there?}}
  - {poll: {}, expect: {has: {events: [{content: Are you there?}]}}}
