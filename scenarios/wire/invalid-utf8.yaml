format: 1
title: A reply with a byte that is not UTF-8 ends its call at once
basis:
  resilience: One Latin-1 file name makes the agent wait out a whole timeout.

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, delivery: 1, do: {flawed_reply: invalid_utf8}}
settings:
  files: {timeout: 2 * grace}

steps:
  - control: files/list
  - twice:
      - {call: files/read, expect: [{ends_within: grace}, {any_of: [answered, fails]}, {effects: 1}]}
      - {call: files/list, retry: recovery, expect: answered}
