format: 1
title: A schema with no type gets one, and loses required names that it does not declare
basis:
  hermes: A missing `type` or `properties` is supplied, and a dangling `required` is pruned.
severity: minor
cause: differs-from-hermes

servers:
  api:
    tools:
      - echo
      - name: create
        schema:
          properties: {id: {type: string}, options: {type: object}}
          required: [id, removed_long_ago]

steps:
  - control: api/echo
  - expect:
      schema:
        tool: api/create
        is: {/type: object, /required: [id], /properties/options/properties: {}}
  - {call: api/create, expect: answered}
