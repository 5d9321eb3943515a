format: 1
role: bridge
title: A search finds a name in any case and script
basis:
  hermes: conversations_list takes a text to search names for.
severity: major
cause: misreads-conversations

steps:
  - {call: conversations_list, with: {search: éQUIPE}, expect: {has: {conversations: [{session_id: mx_room}]}}}
  - {call: conversations_list, with: {search: 家族}, expect: {has: {conversations: [{session_id: wa_group}]}}}
