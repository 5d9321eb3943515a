format: 1
role: bridge
title: A burst of messages arrives whole, or the client hears that some were lost
basis:
  resilience: A client that was busy for a while misses messages and never knows.
severity: major
cause: loses-events
relies_on: bridge/event-for-a-new-message

steps:
  - catch_up: true
  - gateway: [{say: {session: tg_new, text: Message $N, copies: 1500}}, checkpoint]
  - wait: 2 * settle
  - poll: {limit: 200}
    expect:
      any_of:
        - has: {events: {$length: 1500, $unique: content}}
        - admits_loss
