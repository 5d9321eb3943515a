format: 1
role: bridge
title: A call with bad arguments or an unknown name is an error
basis:
  resilience: A model takes the result of a call that made no sense for a fact.
severity: minor
cause: hides-bad-calls

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - {call: messages_read, expect: refused}
  - {call: conversations_list, with: {limit: many}, expect: refused}
  - {call: no_such_tool, expect: refused}
  - {call: conversations_list, expect: {has: {count: 7}}}
