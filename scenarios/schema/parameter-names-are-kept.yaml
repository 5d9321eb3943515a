format: 1
title: Parameters that are named like schema keywords are left as they are
basis:
  resilience: The repair invents or renames a parameter, and the schema is no longer valid.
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
            properties: {type: string}
            required: {type: boolean}
            definitions: {type: string}

steps:
  - control: api/echo
  # An agent may add a parameter of its own to every tool, but none that is a keyword. It may also
  # add to a parameter, such as a description.
  - expect:
      schema:
        tool: api/create
        is:
          /properties/properties/type: string
          /properties/required/type: boolean
          /properties/definitions/type: string
          /properties/type: null
          /properties/$defs: null
          /properties/additionalProperties: null
          /properties/items: null
          /properties/anyOf: null
          /properties/nullable: null
  - {call: api/create, expect: answered}
