format: 1
title: A choice between required parameters survives the repair
basis:
  resilience: The model is no longer told that it must give one of the two, and gives neither.
severity: major
cause: spoils-schemas

servers:
  api:
    tools:
      - echo
      - name: create
        schema:
          type: object
          properties:
            target:
              type: object
              properties: {id: {type: string}, email: {type: string}}
              oneOf: [{required: [id]}, {required: [email]}]

steps:
  - control: api/echo
  - expect:
      schema:
        tool: api/create
        is: {/properties/target/oneOf/0/required: [id], /properties/target/oneOf/1/required: [email]}
  - {call: api/create, expect: answered}
