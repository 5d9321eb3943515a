format: 1
role: server
title: Deleting one session leaves the others working
basis:
  resilience: One client that leaves takes the tools of all the others with it.
severity: major
cause: mishandles-sessions
relies_on: server-http/session-ids-differ
revisions: 2025-11-25
transports: http

steps:
  - {request: $LIST, given: answered, only_if: has_session}
  - {request: $HANDSHAKE, as: other, given: [answered, distinct_session_ids]}
  - {http: DELETE, session: other}
  - wait: 0.25 * settle
  - {request: $LIST, expect: answered}
