format: 1
title: An array parameter with no items is given some, unless the provider needs none
basis:
  resilience: One such parameter makes some providers reject every request of the agent.
severity: advice
cause: provider-refuses
judges: provider_rules

servers:
  api:
    tools:
      - echo
      - name: create
        schema:
          type: object
          properties: {tags: {type: array}}

steps:
  - control: api/echo
  - expect:
      any_of:
        - schema: {tool: api/create, has: /properties/tags/items}
        - [{schema: {tool: api/create, has: /properties/tags}}, provider_accepts]
  - {call: api/create, expect: answered}
