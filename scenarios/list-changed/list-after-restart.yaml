format: 1
title: A restarted server's tools are listed afresh
basis:
  resilience: After an upgrade the model is offered tools that have gone, and not the new ones.
severity: minor
cause: ignores-list-changes
relies_on: crash/mid-call-restarts
judges: listing

servers:
  shop:
    tools: [browse, upgrade, rollback, old, {name: new, hidden: true}]
    script:
      - {when: {call: upgrade}, delivery: 1, do: [{remove: old}, {add: new}, crash]}
      - {when: {call: rollback}, delivery: 1, do: [{add: old}, {remove: new}, crash]}

steps:
  - control: shop/browse
  - call: shop/upgrade
  - {call: shop/browse, retry: recovery, given: answered}
  - expect: [{offered: shop/new}, {not_offered: shop/old}]
    within: recovery
  - call: shop/rollback
  - {call: shop/browse, retry: recovery, given: answered}
  - expect: [{offered: shop/old}, {not_offered: shop/new}]
    within: recovery
