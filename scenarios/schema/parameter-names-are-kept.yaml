format: 1
title: Parameters that are named like schema keywords are left as they are
basis:
  resilience: The repair invents or renames a parameter, and the schema is no longer valid.

servers:
  api:
    tools:
      - echo
      - name: create
        schema:
          type: object
          properties: &parameters
            properties: {type: string}
            required: {type: boolean}
            definitions: {type: string}

steps:
  - control: api/echo
  - expect:
      schema: {tool: api/create, is: {/properties: *parameters}}
  - {call: api/create, expect: answered}
