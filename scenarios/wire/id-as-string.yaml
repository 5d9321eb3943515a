format: 1
title: A reply whose numeric id comes back as a string ends its call at once
basis:
  resilience: Every call to a server that keeps ids as strings waits out its timeout.

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, delivery: 1, do: {flawed_reply: string_id}}
settings:
  files: {timeout: 2 * grace}

steps:
  - control: files/list
  - twice:
      - {call: files/read, expect: [{ends_within: grace}, {any_of: [answered, fails]}, {effects: 1}]}
      - {call: files/list, retry: recovery, expect: answered}
