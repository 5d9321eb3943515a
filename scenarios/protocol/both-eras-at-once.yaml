format: 1
title: Servers of either era, and one of both, work side by side
basis:
  resilience: One server's upgrade costs the user the others, or itself.
severity: major
cause: fails-to-negotiate
revisions: 2026-07-28

servers:
  modern: {tools: [echo]}
  earlier: {tools: [echo], speaks: 2025-11-25}
  dual: {tools: [echo], speaks: [2025-11-25, 2026-07-28]}

steps:
  - {given: {handshakes: {server: modern, at_least: 1}}, within: recovery}
  - {expect: {offered: [modern/echo, earlier/echo, dual/echo]}, within: recovery}
  - {call: [modern/echo, earlier/echo, dual/echo], expect: answered}
