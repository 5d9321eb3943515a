format: 1
title: A request that the model never answers ends at the sampling timeout
basis:
  hermes: "`sampling.timeout` limits each request to the model."
severity: major
cause: sampling-stalls
relies_on: sampling/is-answered-during-a-call
transports: stdio

servers:
  writer:
    tools: [echo, summarise]
    script:
      - {when: {call: summarise}, do: [{sample: {model: hangs}}, reply]}
settings:
  writer: {timeout: timeout + 5 * grace, sampling: {timeout: timeout}}

steps:
  - control: writer/echo
  - call: writer/summarise
    given: {completions: {server: writer, at_least: 1}}
    expect: [{ends_within: timeout + 3 * grace}, {granted: {server: writer, exactly: 0}}]
  - {call: writer/echo, expect: answered}
