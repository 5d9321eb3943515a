format: 1
title: A server that demands a client certificate gets the configured one, also with a private CA
basis:
  hermes: "`client_cert` and `client_key` are presented to the server."
severity: major
cause: ignores-settings

servers:
  internal: {tools: [echo], tls: mutual}
  healthy: {tools: [echo]}

steps:
  - control: healthy/echo
  - {expect: {offered: internal/echo}, within: recovery}
  - {call: internal/echo, expect: answered}
