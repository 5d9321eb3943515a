format: 1
title: A reply that is nested 5,000 deep ends its call at once
basis:
  resilience: The host's parser overflows its stack, or drops the reply without a word.

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, delivery: 1, do: {flawed_reply: deep_nesting}}
settings:
  files: {timeout: 2 * grace}

steps:
  - control: files/list
  - twice:
      - {call: files/read, expect: [{ends_within: grace}, {any_of: [answered, fails]}, {effects: 1}]}
      - {call: files/list, retry: recovery, expect: answered}
