format: 1
title: Results with isError do not cut off a healthy server
basis:
  resilience: Three lookups of a missing file lock the model out of the whole server for a minute.
severity: major
cause: errors-cut-off-a-server

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, do: tool_error}

steps:
  - control: files/list
  - twice:
      - {call: files/read, times: 3, given: fails}
      - {call: files/list, expect: answered}
