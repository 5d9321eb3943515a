format: 1
title: The tools of a server that cannot be brought back are withdrawn
basis:
  hermes: Once the reconnect retries are spent, the server's tools leave the registry.
severity: minor
cause: keeps-dead-tools
relies_on: crash/pending-call-fails-promptly
judges: listing

servers:
  files:
    tools: [read, index]
    script:
      - {when: {call: index}, delivery: 1, do: [{enter: broken}, crash]}
      - {when: spawn, during: broken, optional: true, do: {exit: 1}}
  healthy:
    tools: [echo]

steps:
  - control: [files/read, healthy/echo]
  - {call: files/index, given: fails}
  - expect: [{not_offered: files/read}, {offered: healthy/echo}]
    within: retries + grace
    relies_on: list-changed/removed-tool
