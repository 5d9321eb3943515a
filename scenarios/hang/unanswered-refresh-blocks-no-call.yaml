format: 1
title: A tools/list that is never answered does not wedge the server's calls
basis:
  resilience: The server is healthy, yet no call is ever sent to it again.
severity: major
cause: gives-up-after-one-fault
relies_on: list-changed/added-tool
judges: listing

servers:
  files:
    tools: [read]
    script:
      - {when: list, during: distracted, do: [{leave: distracted}, hang]}
settings:
  files: {timeout: timeout, connect_timeout: connect_timeout}

steps:
  - control: files/read
  - twice:
      - server: files
        do: [{enter: distracted}, notify]
        as: refresh
        # Some hosts list only when they are asked for their tools.
        until: [{offered: files/read}, {faults: {server: files, since: refresh, exactly: 1}}]
        # A host may fold the second change into the first.
        given: {faults: {server: files, at_least: 1}}
        within: connect_timeout + grace
      - {call: files/read, retry: connect_timeout + grace, expect: answered}
