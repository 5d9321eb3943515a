format: 1
title: No server outlives a host that is killed, however stubborn the server
basis:
  resilience: Each crash of the agent leaves servers that hold memory, ports and credentials.
severity: advice
cause: leaves-orphans

servers:
  stubborn:
    tools: [echo]
    script:
      - {when: eof, optional: true, do: ignore}
      - {when: sigterm, optional: true, do: ignore}

steps:
  - control: stubborn/echo
  - stop: sigkill
    expect: {running: {server: stubborn, exactly: 0}}
