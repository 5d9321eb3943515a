format: 1
title: While the server refuses connections a call fails soon, and once it is back calls work
basis:
  resilience: The agent waits for the whole timeout on a port that nobody listens on.
severity: minor
cause: waits-for-lost-calls

servers:
  api:
    tools: [echo]
settings:
  api: {timeout: 5 * grace}

steps:
  - control: api/echo
  - twice:
      - {server: api, do: {http: go_down}}
      - wait: settle
      - {call: api/echo, expect: [fails, {ends_within: 3 * grace}]}
      - {server: api, do: {http: come_up}}
      - call: api/echo
        retry: recovery + retries
        expect: answered
        cause: never-restarts
        basis: {resilience: One fault costs the agent all of that server's tools.}
