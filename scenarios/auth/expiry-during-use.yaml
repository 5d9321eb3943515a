format: 1
title: Access tokens that run out are refreshed, time after time
basis:
  resilience: The agent works for an hour, and then every call to the server fails.
severity: major
cause: no-token-refresh

servers:
  mail:
    tools: [read]
    oauth: {lifetime: 2}
settings:
  mail: {timeout: 2 * grace}

steps:
  # No call comes first, since the first token may be over before a slow host is up.
  - {given: {offered: mail/read}, within: recovery}
  - twice:
      - wait: 2.6s
      - {call: mail/read, expect: [answered, {effects: 1}]}
