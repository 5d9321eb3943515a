format: 1
role: server
title: A client that has dropped its GET stream can open another
basis:
  resilience: After one network blip the client hears of no more changes.
severity: minor
cause: mishandles-streams
revisions: 2025-11-25
transports: http

steps:
  - {request: $LIST, given: answered}
  - {http: GET, hang_up: true, only_if: [{status: 200}, {content_type: text/event-stream}]}
  - wait: settle
  - {http: GET, expect: {status: 200}}
