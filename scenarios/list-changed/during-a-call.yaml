format: 1
title: A change that is announced during a call costs neither the call nor the change
basis:
  resilience: The host lists tools from inside its read loop, and deadlocks.
severity: minor
cause: misses-a-change
relies_on: list-changed/added-tool
judges: listing

servers:
  shop:
    tools: [browse, login, {name: orders, hidden: true}]
    script:
      - {when: {call: login}, do: [{add: orders}, notify, {delay: 0.5 * settle}, reply]}

steps:
  - control: shop/browse
  - twice:
      - {call: shop/login, expect: [answered, {offered: shop/orders}]}
      - {server: shop, do: [{remove: orders}, notify], expect: {not_offered: shop/orders}}
