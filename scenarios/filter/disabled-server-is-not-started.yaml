format: 1
title: A disabled server is never started
basis:
  hermes: "`enabled: false` skips the server altogether."
severity: critical
cause: exposes-filtered-tools

servers:
  retired:
    tools: [echo]
  healthy:
    tools: [echo]
settings:
  retired: {enabled: false}

steps:
  - control: healthy/echo
  - wait: settle
    expect: [{spawns: {server: retired, exactly: 0}}, {never_offered: retired/echo}]
