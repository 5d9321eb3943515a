format: 1
title: The calls in flight for which a gateway's caller wants progress have a token each, which is a string or an integer
basis:
  spec: {level: MUST, revision: 2025-11-25, section: "basic/utilities/progress", modern_section: "basic/patterns/progress"}
severity: minor
cause: mishandles-progress
transports: stdio

# A gateway may ask for progress only when its caller does.
servers:
  builder:
    tools: [status, build]
    script:
      - {when: {call: build}, do: [{delay: settle}, reply]}
settings:
  builder: {supports_parallel_tool_calls: true}

steps:
  - control: builder/status
  - {call: builder/build, params: {_meta: {progressToken: first}}, as: earlier, background: true}
  - {call: builder/build, params: {_meta: {progressToken: 2}}, given: answered}
  - {join: earlier, given: answered}
  - if: {receives: {server: builder, like: &asks {params: {_meta: {$has: progressToken}}}, at_least: 1}}
    requirements: client/progress/token-string-or-integer
    expect:
      receives_only:
        server: builder
        among: *asks
        like: {params: {_meta: {progressToken: {$any_of: [{$type: string}, {$type: integer}]}}}}
  - if: {receives: {server: builder, like: *asks, at_least: 2}}
    requirements: client/progress/token-is-unique
    expect: {keeps_to_protocol: builder}
