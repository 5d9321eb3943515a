format: 1
title: A modern server that is slow to answer is not mistaken for an older one and lost
basis:
  resilience: The host falls back to initialize, which is refused, and a server that starts slowly never works.
severity: advice
cause: no-second-guess
revisions: 2026-07-28

servers:
  slow:
    tools: [echo]
    script: [{when: handshake, do: [{delay: 11s}, reply]}]
  healthy: {tools: [echo]}

steps:
  - {until: {offered: healthy/echo}, given: {faults: {server: slow, at_least: 1}}, within: recovery}
  - {expect: {offered: slow/echo}, within: 11s + recovery}
  - {call: slow/echo, expect: answered}
