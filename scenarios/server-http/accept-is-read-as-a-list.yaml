format: 1
role: server
title: The two types in Accept are taken in any order and with weights
basis:
  resilience: A client whose HTTP library writes the header its own way cannot connect.
severity: minor
cause: wrong-statuses
transports: http

steps:
  - {request: $LIST, given: answered}
  - request: $LIST
    headers: {Accept: "text/event-stream;q=0.9,application/json"}
    expect: answered
