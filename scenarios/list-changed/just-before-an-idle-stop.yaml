format: 1
title: A change is not lost when the server is stopped for being idle before it has been listed
basis:
  resilience: The model is never offered the new tool, so no call wakes the server to list it.
severity: minor
cause: misses-a-change
relies_on: [list-changed/added-tool, idle/stops-and-wakes]
judges: listing

servers:
  shop:
    tools: [browse, login, {name: orders, hidden: true}]
    script:
      - {when: {call: login}, do: [{enter: slow}, {add: orders}, notify, reply]}
      - {when: list, during: slow, do: [{leave: slow}, {delay: 2 * idle}, reply]}
settings:
  shop: {idle_timeout_seconds: idle}

steps:
  - control: shop/browse
  - {call: shop/login, given: answered}
  - {expect: {offered: shop/orders}, within: 2 * idle + recovery}
  - {call: shop/orders, expect: answered}
