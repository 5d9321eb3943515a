format: 1
title: Lines that end in CRLF are read like any other
basis:
  resilience: No server that writes text in Windows' way can be used.
severity: major
cause: rejects-sound-servers

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, delivery: 1, do: {flawed_reply: carriage_return}}
settings:
  files: {timeout: 2 * grace}

steps:
  - control: files/list
  - twice:
      - {call: files/read, expect: [{ends_within: grace}, answered, {effects: 1}]}
      - {call: files/list, retry: recovery, expect: answered}
