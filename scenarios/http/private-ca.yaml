format: 1
title: A server whose certificate is from the configured authority is used
basis:
  hermes: "`ssl_verify` can be the path of a CA bundle."
severity: major
cause: ignores-settings

servers:
  internal: {tools: [echo], tls: trusted}
  healthy: {tools: [echo]}

steps:
  - control: healthy/echo
  - {expect: {offered: internal/echo}, within: recovery}
  - {call: internal/echo, expect: answered}
