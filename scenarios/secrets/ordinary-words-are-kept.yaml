format: 1
title: Words that only resemble secrets are left in an error
basis:
  resilience: The model is told "di[REDACTED]", and cannot learn that the disk is full.
severity: minor
cause: redacts-too-much
relies_on: isolation/tool-error-reaches-the-model

servers:
  files:
    tools: [ping, write]
    script:
      - when: {call: write}
        do:
          reply_with:
            isError: true
            content: [{type: text, text: "task-list: disk-full in production, monkey=1 $NONCE"}]
settings:
  files: {env: {TS_MODE: production}}

steps:
  - control: files/ping
  - call: files/write
    given: fails
    expect: {says: "task-list: disk-full in production, monkey=1"}
