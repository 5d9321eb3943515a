format: 1
role: server
title: A request for another host name is refused
basis:
  resilience: A page that has rebound its name sends no Origin with a GET, and only its Host gives it away.
severity: advice
cause: open-to-web-pages
transports: http

steps:
  - {request: $LIST, given: answered}
  - {request: $LIST, headers: {Host: rebound.invalid}, expect: {status: 4xx}}
