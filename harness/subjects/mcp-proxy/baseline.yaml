# Where mcp-proxy 0.6.0 fails, with --first-expansion.
# Each reason is what its finding said.
format: 1
subject: mcp-proxy
profile: spec,resilience
catalogue: 3
known:
- id: content/unknown-block
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got this in place of the result: Backend error: Transport error: input_required result has no requests the client can fulfil"
- id: crash/at-start-retries
  cause: dies
  reason: the host ended (exit status 1)
- id: crash/idle-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 15.0s, call-7 (files/read) never reached the server, and failed: Backend error: Transport error: Connection closed"
- id: crash/mid-call-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 15.0s, call-8 (files/read) never reached the server, and failed: Backend error: Transport error: Connection closed"
- id: filter/empty-include-offers-nothing
  cause: exposes-filtered-tools
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: github/list_issues was offered, as github--list_issues
- id: hang/unsent-call-stays-unsent
  cause: sends-abandoned-calls
  reason: "call-3 (shop/order) took effect once, and the caller got the error: request timed out; and call-3 (shop/order) failed: request timed out"
- id: http/byte-by-byte
  cause: alters-results
  reason: "the result of call-2 (slow/fetch) lacks \"é 語 😀 end\": nonce-eedf738de498e9e3 �� ��� ���� end"
- id: http/change-while-the-stream-is-down
  cause: misses-a-change
  reason: shop/refund is not offered
- id: http/cookies-are-returned
  cause: rejects-web-infrastructure
  reason: api receives call-1 (echo) as request 7, in which /http/headers/cookie is null or missing, and lacks "route=b7"
- id: http/expired-session-is-renewed
  cause: keeps-expired-sessions
  reason: api never got a handshake after the step `expiry`
- id: http/gzip-is-decoded
  cause: rejects-web-infrastructure
  reason: "call-2 (api/search) was answered, but the caller got this in place of the result: Backend error: JSON-RPC error: server response did not contain a reply to this request (code -32000)"
- id: http/refused-call-ends-promptly
  cause: never-restarts
  reason: "on the last of 6 tries in 17.0s, call-8 (api/echo) never reached the server, and failed: Backend error: Transport error: Connection closed"
- id: http/requests-pass-a-firewall
  cause: sends-no-user-agent
  reason: api receives the handshake, in which /http/headers/user-agent is null or missing
- id: http/session-is-ended
  cause: leaves-sessions-open
  reason: api never got a message like {"http":{"method":"DELETE","headers":{"$has":"mcp-session-id"}}}
- id: integrity/cancellation-arrives
  cause: no-cancellation
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the server got no cancellation for call-4 (deploy/rollout), and is still working on it
- id: integrity/definition-passes-whole
  cause: drops-fields
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: in the definition of shop/order, /annotations/readOnlyHint is null or missing, and not false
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
  reason: "the result of call-3 (ledger/rows) lacks \"25000000000000000001\": {\"ref\":\"nonce-d8d91e04d711ee7b\",\"id\":9007199254740993,\"sum\":25000000000000000000}"
- id: integrity/meta-arrives
  cause: drops-fields
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: api receives call-2 (search) as request 8, in which /params/_meta is null or missing
- id: isolation/missing-program
  cause: one-server-costs-all
  reason: the host ended (exit status 1)
- id: isolation/undeclared-capabilities-are-not-used
  cause: uses-undeclared-capabilities
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: docs got tools/list, which it did not declare
- id: list-changed/failed-refresh-is-retried
  cause: naive-refresh
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/orders is not offered
- id: list-changed/malformed-tool-at-start
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/browse is not offered
- id: list-changed/malformed-tool-in-refresh
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/orders is not offered
- id: list-changed/repeated-cursor-ends
  cause: one-server-costs-all
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host hangs: it did not answer `initialize` within 30.0s"
- id: naming/dotted-names-are-made-legal
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name "admin--admin.tools.list" holds '.'
- id: naming/long-names-are-shortened
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name "cloud--describe_all_reserved_database_instance_offerings_in_the_region_east" has 75 characters
- id: process/crashes-leave-no-children
  cause: leaves-orphans
  reason: 1 child of browser was running at 57.2s; and 0 processes of browser were running at 57.2s
- id: process/detached-grandchild-ends
  cause: leaves-orphans
  reason: 1 child of browser was running at 40.2s
- id: process/environment-is-filtered
  cause: shares-its-environment
  reason: github was started with TS_PROVIDER_API_KEY="the host's secret"
- id: process/grandchild-ends-at-shutdown
  cause: leaves-orphans
  reason: 1 child of browser was running at 40.2s
- id: process/grandchild-ends-when-host-is-killed
  cause: leaves-orphans
  reason: 1 child of browser was running at 40.2s
- id: process/host-killed
  cause: leaves-orphans
  reason: 1 process of stubborn was running at 40.2s
- id: process/host-terminated
  cause: leaves-servers-running
  reason: 1 process of clingy was running at 40.1s
- id: process/shutdown-during-a-call
  cause: hangs
  reason: "the host hangs: it did not exit within 40.0s"
- id: process/sigkill-follows-sigterm
  cause: leaves-servers-running
  reason: 1 process of stubborn was running at 40.1s
- id: process/wrapped-server-ends
  cause: leaves-servers-running
  reason: 1 process of wrapped was running at 40.2s
- id: progress/reaches-the-caller
  cause: drops-progress
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: of the progress that the caller got, it is []
- id: protocol/first-revision
  cause: fails-to-negotiate
  reason: old/echo is not offered
- id: protocol/older-revisions
  cause: malformed-requests
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "at recent, notifications/initialized lacks the header MCP-Protocol-Version: 2025-11-25"
- id: roots/refused-without-the-capability
  cause: wrong-refusal-code
  reason: files never got a message like {"answers":"roots/list","error":{"code":-32601}}
- id: schema/array-gets-items
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the schema of api/create has nothing at /properties/tags/items: {\"type\":\"object\",\"properties\":{\"tags\":{\"type\":\"array\"}}}; and the schema of api/create has an array with no `items`: {\"type\":\"object\",\"p…"
- id: schema/wrong-output-is-not-passed-off
  cause: trusts-output-schemas
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (maps/find) succeeded, and the caller got: nonce-955494bd2df79280\\n{\"metres\":\"far\"}; and in the result of call-2 (maps/find), /structuredContent is {\"metres\":\"far\"}"
- id: secrets/configured-value-at-start
  cause: repeats-secrets
  reason: the host's stderr holds horse-battery
- id: secrets/configured-value-in-errors
  cause: repeats-secrets
  reason: an error for the model holds horse-battery
- id: secrets/headers-in-errors
  cause: repeats-secrets
  reason: "the host's stderr holds horse-battery, from byte 278: horse-battery host=127.0.0.1:PORT content-length=156"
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
  reason: lab receives call-2 (analyse) as request 8, in which /params/task is null or missing
- id: wire/deep-nesting
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: request timed out"
- id: wire/invalid-utf8
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: request timed out"
- id: wire/lone-surrogate
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: request timed out"
- id: wire/not-a-number
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: request timed out"
- id: wire/nulls-for-absent-fields
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (nully/echo) was answered, but the caller got this in place of the result: Backend error: Transport error: input_required result has no requests the client can fulfil"
- id: wire/text-before-reply
  cause: drops-unreadable-replies
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: request timed out"
