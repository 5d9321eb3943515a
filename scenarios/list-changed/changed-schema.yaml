format: 1
title: A tool whose schema changes is offered with the new one
basis:
  resilience: The names are the same, so nothing is updated, and every call has the wrong arguments.
severity: major
cause: ignores-list-changes
judges: listing

servers:
  shop:
    tools: [search]

steps:
  - control: shop/search
  - twice:
      - {server: shop, do: [{revise: search}, notify], expect: {up_to_date: shop/search}}
