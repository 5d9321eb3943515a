format: 1
title: 'Sampling that is turned off with a quoted "false" is off'
basis:
  resilience: A server that the user distrusts goes on spending their tokens.
severity: major
cause: ignores-sampling-limits
transports: stdio

servers:
  writer:
    tools: [summarise]
    script:
      - {when: {call: summarise}, do: [{sample: {}}, reply], optional: true}
  healthy: {tools: [echo]}
settings:
  writer: {raw: {sampling: {enabled: "false"}}}

steps:
  - control: healthy/echo
  - {until: {offered: writer/summarise}, expect: {any_of: [{sampling_not_offered: writer}, {spawns: {server: writer, exactly: 0}}]}}
