format: 1
title: When one of two colliding tools goes, its name does not pass to the other
basis:
  resilience: The model calls the name that it was offered a moment ago, and a different tool runs.
severity: critical
cause: name-collisions

servers:
  files:
    tools: [echo, wipe.cache, wipe_cache, {name: sign, hidden: true}]

steps:
  - control: files/echo
  # A host that ignores changes keeps this rule, and fails others.
  - server: files
    do: [{remove: wipe_cache}, {add: sign}, notify]
    until: {offered: files/sign}
    within: recovery
  # Each is called by the name that it last had, and a call that runs the other tool always fails the run.
  - {call: files/wipe_cache, if_offered: true}
  - call: files/wipe.cache
    if_offered: true
    expect: answered
    cause: unstable-on-collision
    relies_on: naming/dotted-names-are-made-legal
