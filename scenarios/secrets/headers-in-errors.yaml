format: 1
title: Configured headers and a key in the URL stay out of errors and the log
basis:
  resilience: A proxy's error page repeats the request, and the host passes it on to the model and the log.
severity: advice
cause: repeats-secrets

servers:
  api:
    tools: [echo, search]
    script:
      - {when: {call: search}, do: {http: {status: {code: 502, echoes: true}}}}
  refusing:
    script:
      - {when: handshake, do: {http: {status: {code: 403, echoes: true}}}}
settings:
  api:
    timeout: timeout
    headers: {X-Api-Key: correct-horse-battery, Authorization: Custom staple-and-paper}
  refusing:
    url_query: access=EXAMPLE0url0secret
    headers: {X-Api-Key: correct-horse-battery}

steps:
  - {until: {offered: api/echo}, within: recovery}
  # No server has repeated this one yet.
  - {expect: {hides: and-paper}, cause: logs-secrets}
  - expect: {hides: [horse-battery, url0secret]}
  - {control: api/echo, relies_on: isolation/crash-at-start}
  - {call: api/search, given: fails}
  - {wait: settle, expect: {hides: [horse-battery, and-paper, url0secret]}}
