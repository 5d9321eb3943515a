format: 1
title: A null in place of a field that is left out costs no tool and no result
basis:
  resilience: Servers in Go, Java and Python write null for what they do not have.
severity: advice
cause: rejects-over-one-flaw

servers:
  healthy: {tools: [echo]}
  nully:
    tools:
      - {name: echo, patch: {title: "$RAW:null", annotations: "$RAW:null", outputSchema: "$RAW:null", inputSchema: {required: "$RAW:null"}}}
    handshake: {instructions: "$RAW:null", capabilities: {prompts: "$RAW:null"}}
    script:
      - {when: list, optional: true, do: [{patch: {result: {nextCursor: "$RAW:null"}}}, reply]}
      - {when: {call: echo}, optional: true, do: [{patch: {result: {structuredContent: "$RAW:null", isError: "$RAW:null", _meta: "$RAW:null"}}}, reply]}

steps:
  - {control: healthy/echo, relies_on: isolation/crash-at-start}
  - {expect: {offered: nully/echo}, within: recovery}
  - {call: nully/echo, expect: answered}
