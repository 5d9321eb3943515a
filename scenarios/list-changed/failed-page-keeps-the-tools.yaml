format: 1
title: A refresh whose second page fails leaves all the old tools in place
basis:
  resilience: Some or all of the tools are gone while the listing fails, though the server still has them.
severity: minor
cause: drops-tools-on-a-failed-listing
relies_on: [list-changed/added-tool, list-changed/pages-at-start]
judges: listing

servers:
  cloud:
    tools: [one, two, three]
    paging: {size: 2}
    script:
      - {when: next_page, during: failing, do: {rpc_error: -32603}}

steps:
  - control: cloud/three
  - server: cloud
    do: [{enter: failing}, notify]
    # Some hosts list only when they are asked for their tools.
    until: {offered: cloud/one}
    given: {faults: {server: cloud, at_least: 1}}
  - {wait: settle, expect: {offered: [cloud/one, cloud/two, cloud/three]}}
