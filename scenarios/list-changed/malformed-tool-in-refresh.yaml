format: 1
title: One malformed tool in a later list does not hold back the rest of the change
basis:
  resilience: Until the bad definition goes, no other change of that server gets through.
severity: advice
cause: rejects-over-one-flaw
relies_on: list-changed/added-tool
judges: listing

servers:
  shop:
    tools:
      - browse
      - {name: schemaless, hidden: true, malformed: {name: schemaless}}
      - {name: orders, hidden: true}

steps:
  - control: shop/browse
  - server: shop
    do: [{add: schemaless}, {add: orders}, notify]
    expect: {offered: [shop/browse, shop/orders]}
