format: 1
title: Large calls that are sent at once arrive whole
basis:
  resilience: Two writers share one pipe, and their messages are spliced into garbage.
severity: critical
cause: garbles-calls

servers:
  files:
    tools: [write]
settings:
  files: {supports_parallel_tool_calls: true}

steps:
  - control: files/write
  - {call: files/write, copies: 6, padding_kib: 200, expect: [answered, {effects: 1}]}
