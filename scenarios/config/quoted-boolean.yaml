format: 1
title: A quoted "false" disables a server
basis:
  hermes: Booleans may be written as strings.
severity: critical
cause: exposes-filtered-tools

servers:
  retired:
    tools: [echo]
  healthy:
    tools: [echo]
settings:
  retired: {raw: {enabled: "false"}}

steps:
  - control: healthy/echo
  - {wait: settle, expect: {spawns: {server: retired, exactly: 0}}}
