format: 1
role: bridge
title: The list follows conversations as they open and end
basis:
  resilience: The client reads a conversation that is over, and misses the new one.
severity: major
cause: misreads-conversations

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - gateway: [{end: tg_empty}, {open: {session: fresh, chat: "700100999", name: Ada}}]
  - call: conversations_list
    with: {platform: telegram}
    expect: {has: {conversations: [{session_id: fresh, display_name: Ada}, {session_id: tg_new}]}}
