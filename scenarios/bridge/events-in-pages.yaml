format: 1
role: bridge
title: Pages of events leave nothing out and repeat nothing
basis:
  hermes: events_poll takes a limit and gives the next cursor.
severity: major
cause: loses-events
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - gateway: [{say: {session: tg_new, text: Part $N, copies: 5}}, checkpoint]
  - poll: {limit: 2}
    expect:
      has: {events: [{content: Part 1}, {content: Part 2}, {content: Part 3}, {content: Part 4}, {content: Part 5}]}
  - call: events_poll
    with: {after_cursor: 0, limit: 2}
    expect: {has: {events: {$length: 2}}}
