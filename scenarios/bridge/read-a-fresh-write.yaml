format: 1
role: bridge
title: A message can be read as soon as it is stored
basis:
  resilience: The client answers without the latest message.
severity: major
cause: misreads-conversations

steps:
  - {call: messages_read, with: {session_key: "agent:main:telegram:group:-1001000000001:42"}, given: {has: {messages: []}}}
  - gateway: {say: {session: tg_empty, text: Has everyone read it?}}
  - call: messages_read
    with: {session_key: "agent:main:telegram:group:-1001000000001:42"}
    expect: {has: {messages: [{content: Has everyone read it?}]}}
