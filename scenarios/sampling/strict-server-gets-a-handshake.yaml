format: 1
title: A server that refuses the tools field of the sampling capability is still used
basis:
  resilience: A feature that the server never uses costs the user all of its tools.
severity: minor
cause: fails-to-negotiate

servers:
  strict: {tools: [echo], speaks: 2025-06-18, refuses_sampling_tools: true}
  healthy: {tools: [echo]}

steps:
  - control: healthy/echo
  - {expect: {offered: strict/echo}, within: recovery}
  - {call: strict/echo, expect: answered}
