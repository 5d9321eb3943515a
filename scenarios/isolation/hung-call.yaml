format: 1
title: A call that hangs on one server does not hold up calls to another
basis:
  resilience: One stuck tool freezes every other tool until its timeout.
severity: major
cause: one-server-costs-all

servers:
  stuck:
    tools: [ping, query]
    script:
      - {when: {call: query}, do: [hold, reply]}
  healthy:
    tools: [echo]

steps:
  - control: [stuck/ping, healthy/echo]
  - twice:
      - {call: stuck/query, as: stuck call, background: true, given: {deliveries: 1}}
      - {call: healthy/echo, times: 3, expect: [answered, {ends_within: grace}]}
      - {about: stuck call, given: pending}
      - {server: stuck, do: release}
      - {join: stuck call, given: answered}
