format: 1
role: bridge
title: An unknown or ended conversation is an error
basis:
  resilience: A mistyped key looks like a conversation in which nothing was said.
severity: minor
cause: hides-bad-calls

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - {call: conversation_get, with: {session_key: nope}, expect: refused}
  - {call: messages_read, with: {session_key: nope}, expect: refused}
  - {call: conversation_get, with: {session_key: "agent:main:discord:dm:900000000000000099"}, expect: refused}
