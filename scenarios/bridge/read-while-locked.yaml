format: 1
role: bridge
title: Reads work while the gateway holds the write lock
basis:
  resilience: A busy gateway makes the conversations seem gone.
severity: major
cause: misreads-conversations

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - gateway: lock
  - {call: conversations_list, within: 2 * grace, expect: {has: {count: 7}}}
