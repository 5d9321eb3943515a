format: 1
role: bridge
title: A message for a name goes to that contact or to nobody
basis:
  resilience: A private message goes to the home channel, and the sender hears of a success.
severity: critical
cause: wrong-recipient

steps:
  - gateway:
      directory:
        signal: [{id: 3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b, name: Dr Amari, type: dm}]
  - {call: channels_list, given: {has: {channels: [{name: Dr Amari}]}}}
  - call: messages_send
    with: {target: "signal:Dr Amari", message: My test results}
    expect:
      any_of:
        - [answered, {sent: [{to: [3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b]}]}]
        - [refused, {sent: []}]
