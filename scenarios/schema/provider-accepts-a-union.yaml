format: 1
role: agent
title: A schema with a union at its top goes to the model only in a form that its provider takes
basis:
  resilience: OpenAI and Anthropic refuse each request that holds such a schema, so one tool ends every conversation.
severity: major
cause: provider-refuses

servers:
  healthy:
    tools: [echo]
  calendar:
    tools:
      - name: find
        schema:
          type: object
          properties: {token: {type: string}, id: {type: string}, title: {type: string}}
          anyOf: [{required: [id]}, {required: [title]}]

steps:
  - control: healthy/echo
  # An agent may rewrite the schema, or leave the tool out.
  - {until: {offered: calendar/find}, given: {lists: {server: calendar, at_least: 1}}, expect: provider_accepts}
  - {call: healthy/echo, expect: answered}
