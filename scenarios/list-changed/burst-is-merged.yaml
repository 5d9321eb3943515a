format: 1
title: A burst of notifications leads to a few listings, and ends with the latest list
basis:
  resilience: A server that registers 200 tools one by one is asked for its whole list 200 times.
severity: advice
cause: naive-refresh
relies_on: list-changed/added-tool
judges: listing

servers:
  shop:
    tools: [browse, {name: orders, hidden: true}]

steps:
  - control: shop/browse
  - server: shop
    as: burst
    do: [{repeat: {times: 200, do: notify}}, {add: orders}, notify]
    expect: {offered: shop/orders}
    within: recovery
  - wait: settle
    expect: {lists: {server: shop, since: burst, at_most: 50}}
  - {call: shop/orders, expect: answered}
