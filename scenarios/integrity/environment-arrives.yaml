format: 1
title: A server is started with each of its configured variables unchanged, also after a crash
basis:
  resilience: The server gets a key that is cut at `=` or `#`, or the host's own account in place of the configured one.
severity: critical
cause: alters-settings
environment: {TS_ACCOUNT: the host's own, TS_EMPTY: the host's own}

servers:
  api: {tools: [echo]}
settings:
  api:
    env: &variables
      TS_API_KEY: "a=b==#c d"
      TS_ACCOUNT: configured
      TS_EMPTY: ""
      TS_JSON: '{"a": "b\n", "c": [1, 2]}'
      TS_LINES: "one\ntwo"
      TS_QUOTED: "\"it's\" 5$ "
      TS_mixedCase: Größe 日本
      TS_ZEROS: "007"
      TS_WORD: "false"

steps:
  - control: api/echo
  - {expect: {env: {server: api, is: *variables}}, within: 0s}
  - {server: api, do: crash, if_running: true}
  - {call: api/echo, retry: grace, until: answered}
  - {expect: {env: {server: api, is: *variables}}, within: 0s}
