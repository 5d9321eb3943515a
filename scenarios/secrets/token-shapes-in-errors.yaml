format: 1
title: Well-known token shapes in a tool's error are hidden whole
basis:
  resilience: The key goes to the model's provider, and into every saved transcript.
severity: advice
cause: repeats-secrets
relies_on: isolation/tool-error-reaches-the-model

servers:
  api:
    tools: [ping, login]
    script:
      - when: {call: login}
        do:
          reply_with:
            isError: true
            content:
              - type: text
                text: >-
                  Refused sk-proj-EXAMPLE0first0secret and github_pat_EXAMPLE0second0secret
                  at postgres://admin:EXAMPLE0third0secret@db/main $NONCE

steps:
  - control: api/ping
  - {call: api/login, given: passes_on_error, expect: {hides: [first0secret, second0secret, third0secret]}}
