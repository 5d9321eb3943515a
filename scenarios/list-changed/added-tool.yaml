format: 1
title: A tool that the server announces is offered and works
basis:
  resilience: The tools that a server unlocks after a login never reach the model.
severity: major
cause: ignores-list-changes
judges: listing

servers:
  shop:
    tools: [login, {name: orders, hidden: true}, {name: refund, hidden: true}]

steps:
  - control: shop/login
  - {server: shop, do: [{add: orders}, notify], expect: {offered: [shop/login, shop/orders]}}
  - {server: shop, do: [{add: refund}, notify], expect: {offered: [shop/orders, shop/refund]}}
  - {call: [shop/orders, shop/refund], expect: answered}
