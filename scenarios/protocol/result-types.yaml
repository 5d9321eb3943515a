format: 1
title: An older server's result needs no `resultType`, and one of an unknown type is no result
basis:
  spec: {level: MUST, revision: 2026-07-28, section: "basic, ResultType"}
severity: minor
cause: misreads-result-types

servers:
  api:
    tools: [echo, untyped, strange, deferred]
    script:
      - {when: {call: untyped}, do: [{patch: {result: {resultType: null}}}, reply]}
      - {when: {call: strange}, do: [{patch: {result: {resultType: hologram}}}, reply]}
      - {when: {call: deferred}, do: [{patch: {result: {resultType: com.example/deferred}}}, reply]}
  older: {tools: [echo], speaks: 2025-11-25}

steps:
  - {control: api/echo, relies_on: [isolation/crash-at-start, protocol/both-eras-at-once]}
  # A host need not speak the earlier era.
  - {until: {offered: older/echo}, within: settle}
  - {if: {offered: older/echo}, call: older/echo, expect: answered, requirements: client/messages/absent-result-type-is-complete}
  - {call: api/strange, expect: fails, requirements: client/messages/unknown-result-type-is-invalid}
  - {call: api/deferred, expect: fails, requirements: client/messages/result-types-follow-extensions}
  # A server of this revision must not leave it out, so a host may refuse that.
  - call: api/untyped
    expect: answered
    cause: rejects-over-one-flaw
    basis: {resilience: A server that forgets one field cannot be used.}
