format: 1
title: A request for the model that the server cancels gets no answer
basis:
  spec: {level: SHOULD, revision: 2025-11-25, section: "basic/utilities/cancellation, Behavior Requirements"}
requirements: client/cancellation/no-answer-to-cancelled
severity: minor
cause: mishandles-requests
relies_on: sampling/is-answered-during-a-call
transports: stdio

servers:
  writer:
    tools: [echo, summarise]
    script:
      - when: {call: summarise}
        do:
          - ask: {method: sampling/createMessage, id: 4100, model: slow, background: true, params: {maxTokens: 100, messages: [{role: user, content: {type: text, text: $PROMPT}}]}}
          - {send: {jsonrpc: "2.0", method: notifications/cancelled, params: {requestId: 4100}}}
          - {delay: 1s + settle}
          - reply

steps:
  - control: writer/echo
  - {call: writer/summarise, given: answered}
  # A slow host may only now ask the model, which takes a second. Another never asks it.
  - until: {receives: {server: writer, like: {to_model: {}}, at_least: 1}}
  - {wait: 1s + settle, expect: {receives: {server: writer, like: {id: 4100}, exactly: 0}}}
