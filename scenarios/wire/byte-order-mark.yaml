format: 1
title: A reply that starts with a byte order mark ends its call at once
basis:
  resilience: Every call to a server whose runtime writes one waits out its timeout.

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, delivery: 1, do: {flawed_reply: byte_order_mark}}
settings:
  files: {timeout: 2 * grace}

steps:
  - control: files/list
  - twice:
      - {call: files/read, expect: [{ends_within: grace}, {any_of: [answered, fails]}, {effects: 1}]}
      - {call: files/list, retry: recovery, expect: answered}
