format: 1
title: A reply of 48 MiB is passed on or refused in seconds, and the next call works
basis:
  resilience: The host scans the whole line again for each piece, and the agent is frozen for minutes.
severity: advice
cause: drops-unreadable-replies
transports: stdio
revisions: 2025-11-25

servers:
  files:
    tools: [stat, read]
    script:
      - {when: {call: read}, do: {large_reply: 48}}
settings:
  files: {timeout: 45s}

steps:
  - control: files/stat
  - {call: files/read, as: huge}
  - call: files/stat
    retry: recovery
    expect: answered
    cause: gives-up-after-one-fault
    relies_on: crash/mid-call-restarts
    basis: {resilience: One fault costs the agent all of that server's tools.}
  - {about: huge, expect: [{any_of: [answered, fails]}, {ends_within: 15s}]}
