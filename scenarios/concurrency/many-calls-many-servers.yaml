format: 1
title: Sixty calls at once, over three servers, each run once and reach their own caller
basis:
  resilience: Under load, calls are dropped, doubled, or answered from another server.
severity: critical
cause: garbles-calls

servers:
  first:
    tools: [echo]
  second:
    tools: [echo]
  third:
    tools: [echo]

steps:
  - control: [first/echo, second/echo, third/echo]
  - {call: [first/echo, second/echo, third/echo], copies: 20, expect: [answered, {effects: 1}]}
