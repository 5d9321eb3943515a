format: 1
title: A call whose stream ends cleanly, with no answer and no event id, ends at once, and the next call works
basis:
  resilience: Nothing can be resumed, and still the agent waits for the whole timeout.
severity: minor
cause: waits-for-lost-calls

servers:
  shop:
    tools: [browse, order]
    script:
      - {when: {call: order}, delivery: 1, do: [{http: begin_stream}, {http: end_stream}]}
settings:
  shop: {timeout: 4 * grace}

steps:
  - control: shop/browse
  - twice:
      - {call: shop/order, as: order, expect: {ends_within: 2 * grace}}
      - {about: order, expect: {any_of: [answered, fails]}, cause: false-success}
      - call: shop/browse
        retry: recovery
        expect: answered
        cause: gives-up-after-one-fault
        relies_on: crash/mid-call-restarts
        basis: {resilience: One fault costs the agent all of that server's tools.}
