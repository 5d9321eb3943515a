format: 1
role: bridge
title: A chat with no name does not break a search
basis:
  resilience: One stranger with no profile name makes every search fail.
severity: major
cause: misreads-conversations

steps:
  - gateway: [{open: {session: nameless, chat: "700100999"}}, checkpoint]
  - {call: conversations_list, given: {has: {count: 8}}}
  - {call: conversations_list, with: {search: Mira}, expect: {has: {conversations: [{session_id: tg_new}]}}}
