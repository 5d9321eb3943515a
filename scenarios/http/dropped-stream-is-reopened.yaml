format: 1
title: After its stream of changes is dropped, the host still hears of changes
basis:
  resilience: A proxy cuts the quiet stream after a minute, and new tools never reach the model again.
severity: minor
cause: misses-a-change
relies_on: list-changed/added-tool
judges: listing

servers:
  shop:
    tools: [login, {name: orders, hidden: true}, {name: refund, hidden: true}]

steps:
  - control: shop/login
  - {server: shop, do: [{add: orders}, notify], until: {offered: shop/orders}}
  - {server: shop, do: drop_streams}
  - wait: settle
  - {server: shop, do: [{add: refund}, notify], expect: {offered: shop/refund}, within: recovery}
  - {server: shop, do: drop_streams}
  - wait: settle
  - {server: shop, do: [{remove: orders}, notify], expect: {not_offered: shop/orders}, within: recovery}
  - {call: shop/refund, retry: recovery, expect: answered}
