format: 1
title: A server that dies right after every handshake is not reconnected in a tight loop for each call to it
basis:
  resilience: Each handshake resets the backoff, so every call sets off a burst of new connections.
severity: major
cause: restarts-in-a-loop
revisions: 2025-11-25

servers:
  broken:
    tools: [echo]
    script:
      - {when: {call: echo}, during: broken, optional: true, do: crash}
      - {when: handshake, during: broken, optional: true, do: [reply, crash]}

steps:
  - control: broken/echo
  - {server: broken, do: {enter: broken}, as: outage}
  # Five quick tries for each call are allowed, and so is any number with a pause between them.
  # A call that waits long for its server breaks another rule, so it need not end.
  - {call: broken/echo, copies: 4, background: true, until: {any_of: [answered, fails]}, within: recovery}
  - wait: settle
    expect: {handshakes: {server: broken, since: outage, at_most: 20, plus_one_per: 500ms}}
