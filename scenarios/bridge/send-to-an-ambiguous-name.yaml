format: 1
role: bridge
title: A name that two contacts share is refused
basis:
  resilience: A private message goes to whichever namesake is listed first.
severity: critical
cause: wrong-recipient

steps:
  - gateway:
      directory:
        signal: [{id: "+15555550151", name: Sam, type: dm}, {id: "+15555550152", name: Sam, type: dm}]
  - {call: channels_list, given: {has: {count: 2}}}
  - call: messages_send
    with: {target: "signal:Sam", message: The door code}
    expect:
      - sent: []
      - refused
