format: 1
title: A server gets no more tokens than the cap
basis:
  hermes: "`sampling.max_tokens_cap` is the most tokens for one request."
severity: major
cause: ignores-sampling-limits
relies_on: sampling/is-answered-during-a-call
transports: stdio

servers:
  writer:
    tools: [echo, summarise]
    script:
      - {when: {call: summarise}, do: [{sample: {max_tokens: 100000}}, reply]}
settings:
  writer: {sampling: {max_tokens_cap: 500}}

steps:
  - control: writer/echo
  - call: writer/summarise
    given: {completions: {server: writer, at_least: 1}}
    expect: {model_asked: {server: writer, max_tokens: 500}}
