format: 1
title: A call whose caller wants progress still waits for its result, and still ends without one
basis:
  spec:
    level: SHOULD
    revision: 2025-11-25
    section: basic/lifecycle, Timeouts
    modern_section: basic/patterns/cancellation, Timeouts
requirements:
  - client/lifecycle/requests-time-out
  - client/tools/calls-time-out
severity: critical
cause: false-success

# A gateway may ask for progress only when its caller does.
servers:
  build:
    tools: [status, compile, link]
    script:
      - {when: {call: compile}, do: [progress, progress, {delay: 0.25 * timeout}, reply]}
      - {when: {call: link}, do: [progress, hang]}
settings:
  build: {timeout: timeout}

steps:
  - control: build/status
  - {call: build/compile, params: {_meta: {progressToken: 1}}, as: compilation, expect: {any_of: [answered, fails]}}
  - {about: compilation, expect: answered, cause: cuts-calls-short}
  - call: build/link
    params: {_meta: {progressToken: 2}}
    as: link
    expect: {ends_within: timeout + grace}
    cause: ignores-the-timeout
    relies_on: hang/call-times-out
  - {about: link, expect: fails}
