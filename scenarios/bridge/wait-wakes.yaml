format: 1
role: bridge
title: A wait ends with the message that arrives during it
basis:
  hermes: events_wait returns the next event.
severity: major
cause: wait-misbehaves
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - {call: events_wait, with: {after_cursor: $CURSOR, timeout_ms: 300000}, as: waiting, background: true}
  - {wait: settle, about: waiting, expect: unanswered}
  - gateway: [{say: {session: tg_new, text: Wake up}}, checkpoint]
  - {about: waiting, expect: {has: {event: {type: message, content: Wake up}}}}
