format: 1
title: A union with null collapses to its other branch
basis:
  hermes: "`anyOf: [X, null]` becomes X with `nullable: true`."
severity: minor
cause: differs-from-hermes

servers:
  api:
    tools:
      - echo
      - name: create
        schema:
          type: object
          properties:
            limit: {description: At most., anyOf: [{type: integer}, {type: "null"}]}

steps:
  - control: api/echo
  - expect:
      schema:
        tool: api/create
        is: {/properties/limit: {description: At most., type: integer, nullable: true}}
  - {call: api/create, expect: answered}
