format: 1
role: bridge
title: Only what the user and the assistant said in this session is read
basis:
  hermes: messages_read gives the messages of a conversation, oldest first.
severity: major
cause: misreads-conversations

steps:
  - call: messages_read
    with: {session_key: "agent:main:telegram:dm:700100200"}
    expect:
      has:
        messages:
          - {id: "4", role: user, content: "Will it rain in Porto tomorrow?"}
          - {id: "7", role: assistant, content: {$contains: Light rain}}
          - {id: "8", role: user, content: Thanks!}
