# Where rmcp 3.17.1 fails, with --first-expansion.
# Each reason is what its finding said, or is model-labelled where that would mislead.
format: 1
subject: rmcp
profile: spec,resilience
catalogue: 3
known:
- id: content/unknown-block
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got this in place of the result: Unexpected response type"
- id: crash/child-holds-the-pipe
  cause: waits-for-lost-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (browser/click) ended after 30.00s, where `recovery` is 20.00s, with: timed out after 30s"
- id: crash/idle-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-7 (files/read) never reached the server, and failed: Transport closed"
- id: crash/mid-call-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-8 (files/read) never reached the server, and failed: Transport closed"
- id: hang/unsent-call-stays-unsent
  cause: sends-abandoned-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-3 (shop/order) took effect once, and the caller got the error: timed out after 5s; and call-3 (shop/order) failed: timed out after 5s"
- id: http/cookies-are-returned
  cause: rejects-web-infrastructure
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: api receives call-1 (echo) as request 3, in which /http/headers/cookie is null or missing, and lacks "route=b7"
- id: http/gzip-is-decoded
  cause: rejects-web-infrastructure
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (api/search) was answered, but the caller got this in place of the result: Transport send error: Transport [rmcp::transport::worker::WorkerTransport<rmcp::transport::streamable_http_client::Str…"
- id: http/requests-pass-a-firewall
  cause: sends-no-user-agent
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: api turns away a POST of /mcp with HTTP 400 Bad Request, in which /http/headers/user-agent is null or missing
- id: http/unavailable-at-start-is-retried
  cause: gives-up-at-start
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: api/echo is not offered
- id: http/unrecognised-expiry-recovers
  cause: keeps-a-broken-process
  reason: "on the last of 6 tries in 20.0s, call-7 (api/echo) failed: Transport send error: Transport [rmcp::transport::worker::WorkerTransport<rmcp::transport::streamable_http_client::StreamableHttpClientWorker…"
- id: http/words-in-a-refusal-repeat-nothing
  cause: trusts-any-404
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-6 (shop/order) took effect twice, and the caller got the error: Transport send error: Transport [rmcp::transport::worker::WorkerTransport<rmcp::transport::streamable_http_client::StreamableHttpCl…"
- id: integrity/large-numbers-in-arguments
  cause: rounds-numbers
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-3 (ledger/pay), /account was -25000000000000000001 and arrived as -25000000000000000000
- id: integrity/large-numbers-in-results
  cause: rounds-numbers
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the result of call-3 (ledger/rows) lacks \"25000000000000000001\": {\"id\":9007199254740993,\"ref\":\"nonce-aeb3f75aaa5f5014\",\"sum\":25000000000000000000}"
- id: list-changed/malformed-tool-at-start
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/browse is not offered
- id: process/detached-grandchild-ends
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 15.1s
- id: process/environment-is-filtered
  cause: shares-its-environment
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: github was started with TS_PROVIDER_API_KEY="the host's secret"
- id: process/grandchild-ends-when-host-is-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 15.0s
- id: process/host-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 process of stubborn was running at 15.0s
- id: protocol/modern-host-sends-no-response
  cause: malformed-requests
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: confused got a message like {"id":"q-1"} once
- id: protocol/probe-gets-an-odd-answer
  cause: fails-to-negotiate
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: agreeable/echo is not offered
- id: protocol/probe-meets-an-http-fault
  cause: fails-to-negotiate
  reason: failing/echo is not offered
- id: protocol/slow-modern-server
  cause: no-second-guess
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: slow/echo is not offered
- id: roots/refused-without-the-capability
  cause: wrong-refusal-code
  reason: files never got a message like {"answers":"roots/list","error":{"code":-32601}}
- id: schema/wrong-output-is-not-passed-off
  cause: trusts-output-schemas
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (maps/find) succeeded, and the caller got: nonce-7fd5fadae655f0a1\\n{\"metres\":\"far\"}; and in the result of call-2 (maps/find), /structuredContent is {\"metres\":\"far\"}"
- id: secrets/configured-value-in-errors
  cause: repeats-secrets
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: an error for the model holds horse-battery
- id: secrets/token-shapes-in-errors
  cause: repeats-secrets
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: an error for the model holds first0secret
- id: tasks/required-tool-is-called-as-a-task
  cause: mishandles-tasks
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: lab receives call-2 (analyse) as request 4, in which /params/task is null or missing
- id: wire/deep-nesting
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.00s, where `grace` is 5.00s, with: timed out after 10s"
- id: wire/flawed-tool-list
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: files/read is not offered
- id: wire/invalid-utf8
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.00s, where `grace` is 5.00s, with: timed out after 10s"
- id: wire/lone-surrogate
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.00s, where `grace` is 5.00s, with: timed out after 10s"
- id: wire/not-a-number
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.00s, where `grace` is 5.00s, with: timed out after 10s"
- id: wire/text-before-reply
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.00s, where `grace` is 5.00s, with: timed out after 10s"
