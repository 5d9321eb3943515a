format: 1
title: A server that answers ping with an error is alive, and is not restarted
basis:
  resilience: A working server is restarted every few minutes, and loses its state each time.
severity: minor
cause: keepalive-misjudges

servers:
  grumpy:
    tools: [echo]
    script: [{when: ping, do: {rpc_error_saying: What is this?}, optional: true}]
settings:
  grumpy: {keepalive_interval: idle}

steps:
  - control: grumpy/echo
  - {wait: 5 * idle, as: quiet, expect: {handshakes: {server: grumpy, since: quiet, exactly: 0}}}
  - {call: grumpy/echo, expect: answered}
