format: 1
title: Invalid-params errors neither cut off nor restart a healthy server
basis:
  resilience: A model that is correcting its arguments is locked out just before it gets them right.
severity: major
cause: errors-cut-off-a-server

servers:
  files:
    tools: [list, read]
    script:
      - {when: {call: read}, do: {rpc_error: -32602}}

steps:
  - control: files/list
  - twice:
      - {call: files/read, times: 3, as: errors, given: fails, expect: {deliveries: 1}}
      - call: files/list
        expect:
          - answered
          # A host that starts a process for each call keeps none to restart.
          - any_of:
              - spawns: {server: files, since: errors, exactly: 0}
              - running: {server: files, exactly: 0}
