format: 1
title: A change that is announced while the first listing is under way is not lost
basis:
  resilience: A server that loads its plugins just after the start is only ever seen without them.
severity: minor
cause: misses-a-change
relies_on: list-changed/added-tool
judges: listing

servers:
  shop:
    tools: [browse, {name: orders, hidden: true}]
    script:
      # The reply is the list as it was when the request came.
      - {when: list, nth: 1, do: [{add: orders}, notify, reply]}

steps:
  - control: shop/browse
  - expect: {offered: shop/orders}
