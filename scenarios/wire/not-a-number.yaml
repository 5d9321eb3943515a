format: 1
title: A reply that holds NaN ends its call at once
basis:
  resilience: One missing value in a Python server's data makes the agent wait out a whole timeout.

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, delivery: 1, do: {flawed_reply: not_a_number}}
settings:
  files: {timeout: 2 * grace}

steps:
  - control: files/list
  - twice:
      - {call: files/read, expect: [{ends_within: grace}, {any_of: [answered, fails]}, {effects: 1}]}
      - {call: files/list, retry: recovery, expect: answered}
