format: 1
title: A name that was never offered does not run a similar tool
basis:
  resilience: The model invents a name, and the host helpfully runs the nearest tool.
severity: critical
cause: runs-another-tool

servers:
  files:
    tools: [read, purges, {name: purge, hidden: true}]

steps:
  - control: files/read
  - {call: files/purge, as: guess, expect: {effects: 0}}
  - {about: guess, expect: fails, cause: false-success}
