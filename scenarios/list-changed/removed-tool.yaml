format: 1
title: A tool that the server takes back is no longer offered
basis:
  resilience: The model keeps planning with a tool that has gone.
severity: major
cause: ignores-list-changes
judges: listing

servers:
  shop:
    tools: [login, orders, refund]

steps:
  - control: shop/login
  - {server: shop, do: [{remove: refund}, notify], expect: [{not_offered: shop/refund}, {offered: shop/orders}]}
  - {server: shop, do: [{remove: orders}, notify], expect: [{not_offered: shop/orders}, {offered: shop/login}]}
  - {call: shop/refund, expect: fails}
