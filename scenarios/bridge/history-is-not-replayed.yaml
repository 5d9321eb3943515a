format: 1
role: bridge
title: What was said before the bridge started is not an event
basis:
  resilience: At every start the client answers old messages again.
severity: major
cause: false-events
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - poll: {after_cursor: 0}
    given: {has: {events: {$some: {content: {$contains: Catching up}}}}}
    expect: {has: {events: {$each: {content: {$contains: Catching up}}}}}
