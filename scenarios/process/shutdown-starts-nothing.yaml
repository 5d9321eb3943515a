format: 1
title: The servers' ends at shutdown are not taken for crashes
basis:
  resilience: The host restarts a server as it quits, and that process is left behind.
severity: minor
cause: leaves-servers-running

servers:
  files:
    tools: [read]
    script:
      - {when: eof, optional: true, do: {exit: 1}}

steps:
  - control: files/read
  - {stop: eof, as: shutdown}
  - wait: settle
    expect: [{spawns: {server: files, since: shutdown, exactly: 0}}, {running: {server: files, exactly: 0}}]
