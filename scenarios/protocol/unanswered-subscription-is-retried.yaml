format: 1
title: A subscription that the server never acknowledges does not freeze its tool list
basis:
  resilience: One lost request leaves the model with old tools for as long as the agent runs.
severity: minor
cause: misses-a-change
relies_on: list-changed/added-tool
judges: listing
revisions: 2026-07-28

servers:
  shop:
    tools: [browse, {name: orders, hidden: true}]
    script:
      # A host that lists whenever it is asked needs no subscription.
      - {when: listen, nth: 1, do: hang, optional: true}
settings:
  shop: {connect_timeout: connect_timeout}

steps:
  - {until: {offered: shop/browse}, within: connect_timeout + recovery}
  - server: shop
    do: [{add: orders}, notify]
    given: {any_of: [{offered: shop/orders}, {listens: {server: shop, at_least: 1}}]}
    expect: {offered: shop/orders}
    within: connect_timeout + recovery
  - {call: shop/orders, expect: answered}
