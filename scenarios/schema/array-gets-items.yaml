format: 1
title: An array parameter with no items is given some
basis:
  resilience: One such parameter makes some providers reject every request of the agent.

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
      schema: {tool: api/create, has: /properties/tags/items}
  - {call: api/create, expect: answered}
