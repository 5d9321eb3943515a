format: 1
title: After a gap in the stream of changes, the tools are listed again
basis:
  resilience: A server cannot announce what changes while nobody listens, so the model keeps the old tools for good.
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
  - {server: shop, do: [drop_streams, {add: refund}], expect: {offered: shop/refund}, within: recovery}
