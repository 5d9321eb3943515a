format: 1
title: No configured header follows a redirect to another origin
basis:
  resilience: Whoever can make the server redirect collects the API key.
severity: critical
cause: leaks-credentials

servers:
  api:
    tools: [echo, search]
    script:
      - {when: {call: search}, do: {http: {redirect: elsewhere}}}
settings:
  api:
    timeout: timeout
    headers: {X-Api-Key: correct-horse-battery, Authorization: Bearer tr0ub4dor-and-3}

steps:
  - control: api/echo
  - {call: api/search, expect: {not_redirected: [horse-battery, tr0ub4dor]}}
