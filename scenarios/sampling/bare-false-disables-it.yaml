format: 1
title: "`sampling: false` turns sampling off, or is reported as a mistake"
basis:
  resilience: The server never starts, and nothing says that the cause is one line of its entry.
severity: advice
cause: silent-about-mistakes
transports: stdio

servers:
  writer:
    tools: [summarise]
    script:
      - {when: {call: summarise}, do: [{sample: {}}, reply], optional: true}
  healthy: {tools: [echo]}
settings:
  writer: {connect_timeout: connect_timeout, raw: {sampling: false}}

steps:
  - control: healthy/echo
  - expect:
      any_of:
        - [{offered: writer/summarise}, {sampling_not_offered: writer}]
        - [{reports: sampling}, {spawns: {server: writer, exactly: 0}}]
