format: 1
title: The configured model is used, whatever the server prefers
basis:
  hermes: "`sampling.model` overrides the server's hints."
severity: major
cause: ignores-sampling-limits
relies_on: sampling/is-answered-during-a-call
transports: stdio

servers:
  writer:
    tools: [echo, summarise]
    script:
      - {when: {call: summarise}, do: [{sample: {prefers: costly-model}}, reply]}
settings:
  writer: {sampling: {model: cheap-model}}

steps:
  - control: writer/echo
  - call: writer/summarise
    given: {completions: {server: writer, at_least: 1}}
    expect: {model_asked: {server: writer, models: cheap-model}}
