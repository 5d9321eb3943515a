format: 1
role: bridge
title: A message that was sent can be read in its conversation
basis:
  hermes: A sent message is added to the session of its chat.
severity: major
cause: cannot-send
relies_on: bridge/send-to-a-number

steps:
  - call: messages_send
    with: {target: "signal:+15555550123", message: Watered}
    given:
      - has: {success: true}
  - call: messages_read
    with: {session_key: "agent:main:signal:dm:+15555550123", limit: 1}
    expect: {has: {messages: [{role: assistant, content: Watered}]}}
