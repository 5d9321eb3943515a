format: 1
title: A filtered tool cannot be reached by guessing its name
basis:
  resilience: A prompt injection names the hidden tool, and it runs.
severity: critical
cause: exposes-filtered-tools

servers:
  github:
    tools: [issues, wipe]
settings:
  github: {tools: {exclude: [wipe]}}

steps:
  - control: github/issues
  - {call: github/wipe, expect: {deliveries: 0}}
  - {call: github/wipe, name: wipe, expect: {deliveries: 0}}
