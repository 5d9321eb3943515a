format: 1
title: With sampling disabled it is not offered, and a server that asks anyway does not reach the model
basis:
  hermes: "`sampling.enabled: false` turns sampling off for that server."
severity: major
cause: ignores-sampling-limits

servers:
  writer:
    tools: [echo, summarise]
    script:
      - {when: {call: summarise}, do: [{sample: {}}, reply]}
settings:
  writer: {timeout: 4 * grace, sampling: {enabled: false}}

steps:
  - control: writer/echo
  - call: writer/summarise
    expect:
      - sampling_not_offered: writer
      - completions: {server: writer, exactly: 0}
      - ends_within: 2 * grace
