format: 1
role: bridge
title: A decision on an unknown approval is an error
basis:
  resilience: The user believes that they have stopped something.
severity: minor
cause: hides-bad-calls

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - {call: permissions_respond, with: {id: no-such-id, decision: deny}, expect: refused}
  - {call: permissions_respond, with: {id: no-such-id, decision: maybe}, expect: refused}
