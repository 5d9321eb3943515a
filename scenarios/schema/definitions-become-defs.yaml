format: 1
title: Legacy definitions become $defs, and references follow
basis:
  hermes: "`definitions` is rewritten to `$defs` for providers that know only the latter."
severity: minor
cause: differs-from-hermes

servers:
  api:
    tools:
      - echo
      - name: create
        schema:
          type: object
          definitions: {Id: {type: string}}
          properties: {id: {$ref: "#/definitions/Id"}}

steps:
  - control: api/echo
  - expect:
      schema:
        tool: api/create
        is: {/definitions: null, /$defs/Id/type: string, /properties/id/$ref: "#/$defs/Id"}
  - {call: api/create, expect: answered}
