format: 1
title: A list that may be kept for an hour is fetched again when the server announces a change
basis:
  resilience: The host trusts the list's lifetime and never subscribes, so new tools come an hour late.
severity: minor
cause: misses-a-change
relies_on: list-changed/added-tool
judges: listing

servers:
  shop:
    tools: [login, {name: orders, hidden: true}]
    cacheable: true

steps:
  - control: shop/login
  - {server: shop, do: [{add: orders}, notify], expect: {offered: shop/orders}}
  - {server: shop, do: [{remove: orders}, notify], expect: {not_offered: shop/orders}}
