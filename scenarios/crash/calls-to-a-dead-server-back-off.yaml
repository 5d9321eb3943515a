format: 1
title: A server that no longer starts is not relaunched in a tight loop for each call to it
basis:
  resilience: Every call to a broken server sets off a burst of processes, and a model keeps calling.
severity: major
cause: restarts-in-a-loop
relies_on: crash/pending-call-fails-promptly

servers:
  broken:
    tools: [echo]
    script:
      - {when: {call: echo}, during: broken, optional: true, do: crash}
      - {when: spawn, during: broken, optional: true, do: {exit: 1}}

steps:
  - control: broken/echo
  - {server: broken, do: {enter: broken}, as: outage}
  # Five quick tries for each call are allowed, and so is any number with a pause between them.
  - {call: broken/echo, times: 4}
  - wait: settle
    expect: {spawns: {server: broken, since: outage, at_most: 20, plus_one_per: 500ms}}
