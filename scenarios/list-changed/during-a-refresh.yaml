format: 1
title: A change that is announced during a refresh leads to another, and the older reply does not win
basis:
  resilience: The host ends up with the older list, and nothing ever corrects it.
severity: minor
cause: misses-a-change
relies_on: list-changed/added-tool
judges: listing

servers:
  shop:
    tools: [browse, {name: orders, hidden: true}, {name: refund, hidden: true}]
    script:
      - when: list
        during: changing
        do: [{leave: changing}, {add: refund}, notify, {delay: 0.5 * settle}, reply]

steps:
  - control: shop/browse
  - {server: shop, do: [{enter: changing}, {add: orders}, notify], expect: {offered: [shop/orders, shop/refund]}}
  # The stale reply must not win by arriving last.
  - {wait: settle, expect: {offered: [shop/orders, shop/refund]}, within: 0s}
