format: 1
role: server
title: A request in a session that the server does not know is served, or gets a 404
basis:
  resilience: After the server restarts, its clients fail until they are restarted too, since only a 404 tells them to open a new session.
severity: major
cause: hides-lost-sessions
revisions: 2025-11-25
transports: http

steps:
  - {request: $LIST, given: answered, only_if: has_session}
  - request: $LIST
    headers: {Mcp-Session-Id: 3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b}
    expect: {any_of: [{status: 404}, answered]}
