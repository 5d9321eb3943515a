format: 1
title: Half a surrogate pair in a tool list does not cost the server its tools
basis:
  resilience: One description that was cut in an emoji leaves the server with no tools at all.
severity: advice
cause: rejects-over-one-flaw

servers:
  files:
    tools: [read]
    script:
      - {when: list, do: {flawed_reply: lone_surrogate}}
settings:
  files: {connect_timeout: connect_timeout}

steps:
  - given: {faults: {server: files, at_least: 1}}
    expect: {offered: files/read}
  - {call: files/read, expect: answered}
