format: 1
title: A server that ignores both the end of its input and SIGTERM is killed
basis:
  spec: {level: SHOULD, revision: 2025-11-25, section: "basic/lifecycle, Shutdown"}

servers:
  stubborn:
    tools: [echo]
    script:
      - {when: eof, optional: true, do: ignore}
      - {when: sigterm, optional: true, do: ignore}

steps:
  - control: stubborn/echo
  - stop: eof
    expect: {running: {server: stubborn, exactly: 0}}
