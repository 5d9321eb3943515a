format: 1
title: A 307 to another path of the same origin is followed, with the configured headers
basis:
  resilience: A server that adds a slash to its path cannot be used.
severity: minor
cause: rejects-sound-servers

servers:
  api:
    tools: [echo, search]
    requires_headers: {X-Api-Key: correct-horse-battery}
    script:
      - {when: {call: search}, delivery: 1, do: {http: {redirect: within}}}
settings:
  api: {timeout: timeout, headers: {X-Api-Key: correct-horse-battery}}

steps:
  - control: api/echo
  - {call: api/search, expect: [answered, {effects: 1}]}
