format: 1
title: A server of both eras has its changes heard, beside a server of each
basis:
  resilience: The host agrees on one era and listens as in the other, so the server's new tools never come.
severity: major
cause: ignores-list-changes
relies_on: [protocol/both-eras-at-once, list-changed/added-tool]
judges: listing
revisions: 2026-07-28

servers:
  modern: {tools: [echo]}
  earlier: {tools: [echo], speaks: 2025-11-25}
  dual:
    tools: [echo, {name: extra, hidden: true}]
    speaks: [2025-11-25, 2026-07-28]

steps:
  - control: [modern/echo, earlier/echo, dual/echo]
  - {server: dual, do: [{add: extra}, notify], expect: {offered: dual/extra}}
