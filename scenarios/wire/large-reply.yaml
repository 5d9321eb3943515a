format: 1
title: A reply of 4 MiB ends its call and leaves the connection usable
basis:
  resilience: A line reader with a small buffer takes the whole server down over one large file.
severity: major
cause: gives-up-after-one-fault

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, do: {large_reply: 4}}

steps:
  - control: files/list
  # A host may cut the text short or refuse it. It must not hang or lose its place.
  - {call: files/read, expect: {effects: 1}}
  - {call: files/list, expect: answered, relies_on: crash/mid-call-restarts}
