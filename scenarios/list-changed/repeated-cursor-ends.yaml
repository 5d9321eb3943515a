format: 1
title: A cursor that leads back to its own page does not loop for ever
basis:
  resilience: Discovery never ends, and the same tools pile up in memory.

servers:
  looping:
    tools: [one, two]
    paging: {size: 1, cursors: repeating}
  healthy:
    tools: [echo]

steps:
  - control: healthy/echo
  - {wait: 2 * settle, given: {lists: {server: looping, at_least: 2}}}
  - wait: 2 * settle
    as: later
    expect: [{lists: {server: looping, since: later, at_most: 20}}, legal_names]
