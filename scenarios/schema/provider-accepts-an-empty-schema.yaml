format: 1
role: agent
title: A schema with no type goes to the model only in a form that its provider takes
basis:
  resilience: OpenAI and Anthropic refuse each request that holds such a schema, so one tool ends every conversation.
severity: major
cause: provider-refuses

servers:
  healthy:
    tools: [echo]
  clock:
    tools: [{name: now, schema: {}}]

steps:
  - control: healthy/echo
  # An agent may rewrite the schema, or leave the tool out.
  - {until: {offered: clock/now}, given: {lists: {server: clock, at_least: 1}}, expect: provider_accepts}
  - {call: healthy/echo, expect: answered}
