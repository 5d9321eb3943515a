format: 1
title: A server that wakes from idling has its tools listed afresh
basis:
  resilience: The server was upgraded while it slept, and the model keeps the old schemas.
severity: minor
cause: ignores-list-changes
relies_on: idle/stops-and-wakes
judges: listing

servers:
  shop:
    tools: [browse, search]
settings:
  shop: {idle_timeout_seconds: idle}

steps:
  - control: shop/browse
  - twice:
      - given: {running: {server: shop, exactly: 0}}
        within: idle + grace
      - {server: shop, do: {revise: search}}
      - {call: shop/browse, given: answered, expect: {up_to_date: shop/search}}
