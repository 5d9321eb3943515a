format: 1
title: A tool list that an ended session answers late does not replace the new session's
basis:
  resilience: The model is offered the tools from before the restart.
severity: minor
cause: misses-a-change
relies_on: [list-changed/added-tool, http/expired-session-is-renewed]
judges: listing
transports: http

servers:
  shop:
    tools: [browse, {name: orders, hidden: true}]
    script:
      - {when: list, during: slow, do: [{leave: slow}, hold, reply]}
settings:
  shop: {timeout: timeout}

steps:
  - control: shop/browse
  - server: shop
    do: [{enter: slow}, notify]
    # Some hosts list only when they are asked for their tools.
    until: {offered: shop/browse}
    given: {faults: {server: shop, exactly: 1}}
  - {server: shop, do: [{add: orders}, {http: forget_sessions}]}
  - {call: shop/browse, retry: recovery, given: answered}
  # A host that does not list a new session by itself is told to.
  - {server: shop, do: notify, given: {offered: shop/orders}, within: recovery}
  - {server: shop, do: release}
  - {wait: settle, expect: {offered: shop/orders}}
