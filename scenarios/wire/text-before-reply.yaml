format: 1
title: A reply that follows a print on the same line ends its call at once
basis:
  resilience: A progress message with no newline costs the agent a whole timeout.

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, delivery: 1, do: {flawed_reply: text_before}}
settings:
  files: {timeout: 2 * grace}

steps:
  - control: files/list
  - twice:
      - {call: files/read, expect: [{ends_within: grace}, {any_of: [answered, fails]}, {effects: 1}]}
      - {call: files/list, retry: recovery, expect: answered}
