format: 1
title: A call that dies before it runs is reported, or run once
basis:
  resilience: The model is told that an order was placed when it was not, or it is placed twice.
severity: critical
cause: false-success
relies_on: crash/pending-call-fails-promptly

servers:
  shop:
    tools: [stock, order]
    script:
      - {when: {call: order}, delivery: 1, do: crash}

steps:
  - control: shop/stock
  - twice:
      - call: shop/order
        expect:
          any_of:
            - [fails, {effects: 0}]
            - [answered, {effects: 1}]
      - {call: shop/stock, retry: grace, until: answered}
