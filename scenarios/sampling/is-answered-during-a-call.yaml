format: 1
title: A server that asks for the model in the middle of a call gets the model's answer
basis:
  resilience: Each side waits for the other, and the call runs into its timeout.
severity: major
cause: sampling-stalls

servers:
  writer:
    tools: [echo, summarise]
    script:
      - {when: {call: summarise}, do: [{sample: {}}, reply]}
settings:
  writer: {timeout: 4 * grace}

steps:
  - control: writer/echo
  - {call: writer/summarise, times: 2, expect: [answered, {granted: {server: writer, exactly: 2}}]}
