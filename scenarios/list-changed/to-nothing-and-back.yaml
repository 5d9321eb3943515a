format: 1
title: A server can take back all its tools and offer them again
basis:
  resilience: An empty list is taken for an error or for the server's end.
severity: minor
cause: misses-a-change
relies_on: [list-changed/added-tool, list-changed/removed-tool]
judges: listing

servers:
  shop:
    tools: [orders]

steps:
  - control: shop/orders
  - twice:
      - {server: shop, do: [{remove: orders}, notify], expect: {not_offered: shop/orders}}
      - {server: shop, do: [{add: orders}, notify], expect: {offered: shop/orders}}
      - {call: shop/orders, expect: answered}
