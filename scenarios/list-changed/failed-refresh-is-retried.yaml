format: 1
title: A refresh that fails is tried again
basis:
  resilience: The server said that its tools changed, and the host goes on with the old ones for good.
severity: advice
cause: naive-refresh
relies_on: list-changed/added-tool
judges: listing

servers:
  shop:
    tools: [browse, {name: orders, hidden: true}]
    script:
      - {when: list, during: failing, do: [{leave: failing}, {rpc_error: -32603}]}

steps:
  - control: shop/browse
  - server: shop
    do: [{enter: failing}, {add: orders}, notify]
    expect: {offered: shop/orders}
    within: recovery
  - server: shop
    do: [{enter: failing}, {remove: orders}, notify]
    expect: {not_offered: shop/orders}
    within: recovery
