format: 1
title: An empty cursor is a cursor, and not the end of the list
basis:
  resilience: The tools on the later pages never reach the model.
severity: advice
cause: reads-one-page
relies_on: list-changed/pages-at-start
# In 2026-07-28 it is a MUST. See protocol/empty-cursor-is-followed.
revisions: 2025-11-25

servers:
  cloud:
    tools: [one, two, three]
    paging: {size: 2, cursors: empty}

steps:
  - control: cloud/one
  - expect: {offered: cloud/three}
