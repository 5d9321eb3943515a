format: 1
role: server
title: A client that accepts only JSON gets JSON or a refusal
basis:
  resilience: A plain HTTP client is handed an event stream that it cannot read.
severity: advice
cause: wrong-statuses
transports: http

steps:
  - {request: $LIST, given: answered}
  - request: $LIST
    headers: {Accept: application/json}
    expect: {any_of: [{status: 4xx}, {content_type: application/json}]}
