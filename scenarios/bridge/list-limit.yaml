format: 1
role: bridge
title: A limit keeps the latest conversations
basis:
  hermes: conversations_list takes a limit.
severity: major
cause: misreads-conversations

steps:
  - call: conversations_list
    with: {limit: 2}
    expect: {has: {conversations: [{session_id: tg_empty}, {session_id: mx_room}]}}
