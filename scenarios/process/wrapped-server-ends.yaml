format: 1
title: A server that runs behind a launcher ends along with the launcher
basis:
  resilience: The host ends npx, and the real server behind it stays.
severity: minor
cause: leaves-servers-running

servers:
  wrapped:
    launch: wrapper
    tools: [echo]
    script:
      - {when: eof, optional: true, do: ignore}

steps:
  - control: wrapped/echo
  - stop: eof
    expect: {running: {server: wrapped, exactly: 0}}
