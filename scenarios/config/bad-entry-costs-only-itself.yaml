format: 1
title: An entry that makes no sense is named, and the other servers still run
basis:
  resilience: One slip in the config leaves the agent with no tools, or one server missing without a word.
severity: advice
cause: refuses-the-whole-config

servers:
  before:
    tools: [echo]
  garbled:
    tools: [echo]
  after:
    tools: [echo]
settings:
  garbled: {raw: {command: [not, a, command], args: {nor: arguments}}}

steps:
  - {expect: {offered: [before/echo, after/echo]}, within: recovery}
  - {call: [before/echo, after/echo], expect: answered}
  - {expect: {reports: garbled}, cause: silent-about-mistakes}
