format: 1
title: A bearer token in a tool's error is hidden
basis:
  hermes: Credentials such as bearer tokens are stripped from the errors that the model gets.
severity: minor
cause: differs-from-hermes
relies_on: isolation/tool-error-reaches-the-model

servers:
  api:
    tools: [ping, login]
    script:
      - when: {call: login}
        do:
          reply_with:
            isError: true
            content: [{type: text, text: "401 for Authorization: Bearer EXAMPLE0bearer0secret $NONCE"}]

steps:
  - control: api/ping
  - {call: api/login, given: passes_on_error, expect: {hides: bearer0secret}}
