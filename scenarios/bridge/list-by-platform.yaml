format: 1
role: bridge
title: The list can be narrowed to a platform
basis:
  hermes: conversations_list takes a platform.
severity: major
cause: misreads-conversations

steps:
  - call: conversations_list
    with: {platform: telegram}
    expect: {has: {conversations: [{session_id: tg_empty}, {session_id: tg_new}]}}
  - {call: conversations_list, with: {platform: irc}, expect: {has: {count: 0, conversations: []}}}
