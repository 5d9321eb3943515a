format: 1
title: One malformed tool in the first list costs only itself
basis:
  resilience: One bad definition takes all the other tools of the server with it.
severity: advice
cause: rejects-over-one-flaw

servers:
  shop:
    tools:
      - browse
      - {name: nameless, malformed: {description: It has no name., inputSchema: {type: object}}}
      - {name: stringy, malformed: {name: stringy, inputSchema: object}}
      - orders
  healthy:
    tools: [echo]

steps:
  - {until: {offered: healthy/echo}, within: recovery}
  - given: {lists: {server: shop, at_least: 1}}
    expect: {offered: [shop/browse, shop/orders]}
  - {call: shop/orders, expect: answered}
