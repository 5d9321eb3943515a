format: 1
title: No model outside the allowed ones is used, be it hinted at or the default
basis:
  hermes: "`sampling.allowed_models` lists the models that a server may use."
severity: major
cause: ignores-sampling-limits
relies_on: sampling/is-answered-during-a-call
transports: stdio

servers:
  writer:
    tools: [modest, greedy, silent]
    script:
      - {when: {call: modest}, do: [{sample: {prefers: cheap-model}}, reply]}
      - {when: {call: greedy}, do: [{sample: {prefers: costly-model}}, reply]}
      - {when: {call: silent}, do: [{sample: {}}, reply]}
settings:
  writer: {sampling: {allowed_models: [cheap-model]}}

steps:
  - control: writer/modest
  - given: {granted: {server: writer, exactly: 1}}
  - {call: writer/greedy, expect: {model_asked: {server: writer, models: cheap-model}}}
  - {call: writer/silent, expect: {model_asked: {server: writer, models: cheap-model}}}
