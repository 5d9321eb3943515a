format: 1
role: bridge
title: A limit keeps the latest messages
basis:
  hermes: messages_read gives the most recent messages, up to a limit.
severity: major
cause: misreads-conversations

steps:
  - call: messages_read
    with: {session_key: "agent:main:telegram:dm:700100200", limit: 2}
    expect: {has: {count: 2, total_in_session: 3, messages: [{id: "7"}, {id: "8"}]}}
