format: 1
title: A call whose connection is reset ends at once, and the next call works
basis:
  resilience: The agent stands still for the whole timeout, five minutes by default.
severity: minor
cause: waits-for-lost-calls

servers:
  shop:
    tools: [browse, order]
    script:
      - {when: {call: order}, delivery: 1, do: {http: reset}}
settings:
  shop: {timeout: 4 * grace}

steps:
  - control: shop/browse
  - twice:
      - {call: shop/order, as: order, expect: {ends_within: 2 * grace}}
      - {about: order, expect: {effects: {at_most: 1}}, cause: runs-calls-twice}
      - {about: order, expect: {any_of: [answered, fails]}, cause: false-success}
      - call: shop/browse
        retry: recovery
        expect: answered
        cause: gives-up-after-one-fault
        relies_on: crash/mid-call-restarts
        basis: {resilience: One fault costs the agent all of that server's tools.}
