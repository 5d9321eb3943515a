format: 1
title: A refresh that fails leaves the old tools in place
basis:
  resilience: One passing error takes away every tool of a working server.
severity: minor
cause: drops-tools-on-a-failed-listing
relies_on: list-changed/added-tool
judges: listing

servers:
  shop:
    tools: [browse]
    script:
      - {when: list, during: failing, do: {rpc_error: -32603}}

steps:
  - control: shop/browse
  - twice:
      - server: shop
        as: refresh
        do: [{enter: failing}, notify]
        # Some hosts list only when they are asked for their tools.
        until: {offered: shop/browse}
        given: {faults: {server: shop, since: refresh, at_least: 1}}
      - wait: 0.5 * settle
      - {call: shop/browse, expect: [{offered: shop/browse}, answered]}
      - {server: shop, do: {leave: failing}}
