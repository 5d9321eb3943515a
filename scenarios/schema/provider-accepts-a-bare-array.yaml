format: 1
role: agent
title: A nested array with no items goes to the model only in a form that its provider takes
basis:
  resilience: OpenAI refuses each request that holds such a schema, so one tool ends every conversation.
severity: advice
cause: provider-refuses

servers:
  healthy:
    tools: [echo]
  sheets:
    tools:
      - name: write
        schema:
          type: object
          properties: {token: {type: string}, rows: {type: array, items: {type: array}}}

steps:
  - control: healthy/echo
  # An agent may rewrite the schema, or leave the tool out.
  - {until: {offered: sheets/write}, given: {lists: {server: sheets, at_least: 1}}, expect: provider_accepts}
  - {call: healthy/echo, expect: answered}
