# Where cline 3.0.76 fails, with --first-expansion.
# Each reason is what its finding said, or is model-labelled from the run's history.
format: 1
subject: cline
profile: spec,resilience
catalogue: 3
known:
- id: auth/refresh-replies-as-deployed
  cause: rejects-oauth-replies
  reason: nulls/read is not offered
- id: auth/timeout-during-a-refresh
  cause: loses-the-sign-in
  reason: "The cancellation of the call starts a second refresh with the same token, which revokes the grant."
- id: auth/tokens-stay-out-of-errors
  cause: repeats-secrets
  reason: the host's stderr holds touchstone-access-
- id: content/audio
  cause: drops-content
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "The block reaches the model only as JSON text, with its bytes in base64."
- id: content/embedded-blob
  cause: drops-content
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "The block reaches the model only as JSON text, with its bytes in base64."
- id: content/image
  cause: drops-content
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "The block reaches the model only as JSON text, with its bytes in base64."
- id: crash/idle-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-7 (files/read) never reached the server, and failed: {\"error\":\"MCP server \\\"files\\\" is not connected.\"}"
- id: crash/mid-call-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.1s, call-8 (files/read) never reached the server, and failed: {\"error\":\"MCP server \\\"files\\\" is not connected.\"}"
- id: hang/handshake-is-bounded
  cause: breaks-the-schema
  reason: "After a handshake with no answer it starts the server again and sends a `Content-Length` frame, which is not JSON."
- id: hang/handshake-is-not-cancelled
  cause: breaks-the-schema
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "After a handshake with no answer it starts the server again and sends a `Content-Length` frame, which is not JSON."
- id: hang/ping-answered-during-call
  cause: ignores-pings
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: build never had a ping answered after the step `compilation`
- id: hang/timeout-sends-cancel
  cause: no-cancellation
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the server got no cancellation for call-2 (search/query), and is still working on it
- id: hang/unsent-call-stays-unsent
  cause: sends-abandoned-calls
  reason: "A call that has timed out still reaches the server, and takes effect."
- id: http/cookies-are-returned
  cause: rejects-web-infrastructure
  reason: api receives call-1 (echo) as request 2, in which /http/headers/cookie is null or missing, and lacks "route=b7"
- id: http/cut-stream-ends-promptly
  cause: waits-for-lost-calls
  reason: "call-2 (shop/order) ended after 32.24s, where `2 * grace` is 16.00s, with: {\"error\":\"MCP error -32001: MCP request to \\\"shop\\\" timed out after 32s. Increase the \\\"timeout\\\" field (in seconds) for this…"
- id: http/expired-session-is-renewed
  cause: keeps-expired-sessions
  reason: api never got a handshake after the step `expiry`
- id: http/refused-call-ends-promptly
  cause: never-restarts
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Once the server is back it does not know the session, and no new one is opened."
- id: http/session-is-ended
  cause: leaves-sessions-open
  reason: api never got a message like {"http":{"method":"DELETE","headers":{"$has":"mcp-session-id"}}}
- id: http/stream-ends-with-no-answer
  cause: waits-for-lost-calls
  reason: "call-2 (shop/order) ended after 32.10s, where `2 * grace` is 16.00s, with: {\"error\":\"MCP error -32001: MCP request to \\\"shop\\\" timed out after 32s. Increase the \\\"timeout\\\" field (in seconds) for this…"
- id: http/stream-is-resumed-again
  cause: rejects-sound-servers
  reason: "call-2 (builder/deploy) was answered, but the caller got this in place of the result: {\"error\":\"MCP error -32001: MCP request to \\\"builder\\\" timed out after 16s. Increase the \\\"timeout\\\" field (in sec…"
- id: integrity/large-numbers-in-arguments
  cause: rounds-numbers
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-2 (ledger/pay), /account was 9007199254740993 and arrived as 9007199254740992
- id: integrity/large-numbers-in-results
  cause: rounds-numbers
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "In structured content, 9007199254740993 reaches the caller as 9007199254740992."
- id: integrity/odd-json-is-carried-or-refused
  cause: rounds-fractions
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-5 (store/put), /data/huge was 1e400 and arrived as null
- id: isolation/hang-at-start
  cause: breaks-the-schema
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "After a handshake with no answer it starts the server again and sends a `Content-Length` frame, which is not JSON."
- id: isolation/noise-on-stdout
  cause: chokes-on-stray-output
  reason: chatty/echo is not offered
- id: isolation/undeclared-capabilities-are-not-used
  cause: uses-undeclared-capabilities
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: docs got tools/list, which it did not declare
- id: list-changed/added-tool
  cause: ignores-list-changes
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/orders is not offered
- id: list-changed/changed-schema
  cause: ignores-list-changes
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/search now takes `edition_2`, and is offered with token, note, padding and edition_1
- id: list-changed/pages-at-start
  cause: reads-one-page
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: cloud/three is not offered
- id: list-changed/removed-tool
  cause: ignores-list-changes
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/refund is still offered, as shop__refund
- id: list-changed/unlocked-tool-reaches-the-model
  cause: ignores-list-changes
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: cloud/invoices is not offered
- id: naming/collision-across-the-separator
  cause: name-collisions
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: git/hub__push is not offered, and the host said nothing about it
- id: process/crashes-leave-no-children
  cause: leaves-orphans
  reason: 1 child of browser was running at 41.0s; and 0 processes of browser were running at 41.0s
- id: process/detached-grandchild-ends
  cause: leaves-orphans
  reason: 1 child of browser was running at 18.2s
- id: process/environment-is-filtered
  cause: shares-its-environment
  reason: github was started with TS_PROVIDER_API_KEY="the host's secret"
- id: process/grandchild-ends-at-shutdown
  cause: leaves-orphans
  reason: 1 child of browser was running at 18.2s
- id: process/grandchild-ends-when-host-is-killed
  cause: leaves-orphans
  reason: 1 child of browser was running at 18.3s
- id: process/host-killed
  cause: leaves-orphans
  reason: 1 process of stubborn was running at 18.1s
- id: process/wrapped-server-ends
  cause: leaves-servers-running
  reason: 1 process of wrapped was running at 22.7s
- id: protocol/unknown-revision-is-refused
  cause: fails-to-negotiate
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: alien/echo was offered, as alien__echo
- id: roots/refused-without-the-capability
  cause: wrong-refusal-code
  reason: "On stdio it answers no request of a server, so the call times out."
- id: schema/array-gets-items
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "An array with no `items` is handed to the provider as it is."
- id: schema/provider-accepts-a-bare-array
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "An array with no `items` is handed to the provider as it is."
- id: schema/provider-accepts-a-union
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "A schema with `anyOf` at its top is handed to the provider as it is."
- id: secrets/configured-value-at-start
  cause: repeats-secrets
  reason: "Its log holds the secret from the server's error."
- id: secrets/configured-value-in-errors
  cause: repeats-secrets
  reason: the host's stderr holds horse-battery
- id: secrets/headers-in-errors
  cause: repeats-secrets
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Its output holds the value of a configured header."
- id: secrets/redirect-to-another-origin
  cause: leaks-credentials
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: after a redirect, the other origin was sent the secret horse-battery
- id: secrets/token-shapes-in-errors
  cause: repeats-secrets
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the host's stderr holds first0secret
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
  intermittent: true
  reason: "The result arrives, but only after 10 s or so on a busy machine."
- id: wire/id-as-string
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 16.06s, where `grace` is 8.00s, with: {\"error\":\"MCP request to \\\"files\\\" (tools/call) timed out after 16s. Increase the \\\"timeout\\\" field (in seconds) for this server i…"
