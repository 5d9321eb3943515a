# Where vercel-ai 2.0.108 fails, with --first-expansion.
# Each reason is what its finding said, or is model-labelled from the run's history.
format: 1
subject: vercel-ai
profile: spec,resilience
catalogue: 3
known:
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
- id: content/structured-beside-text
  cause: picks-one-form-of-a-result
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got only: Found 3 rows."
- id: crash/child-holds-the-pipe
  cause: waits-for-lost-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (browser/click) ended after 30.01s, where `recovery` is 20.00s, with: MCPClientError: Request was aborted"
- id: crash/idle-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-7 (files/read) never reached the server, and failed: MCPClientError: Attempted to send a request from a closed client"
- id: crash/mid-call-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-8 (files/read) never reached the server, and failed: MCPClientError: Attempted to send a request from a closed client"
- id: hang/timeout-sends-cancel
  cause: no-cancellation
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the server got no cancellation for call-2 (search/query), and is still working on it
- id: hang/unsent-call-stays-unsent
  cause: sends-abandoned-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-3 (shop/order) took effect once, and the caller got the error: MCPClientError: Request was aborted; and call-3 (shop/order) failed: MCPClientError: Request was aborted"
- id: http/cookies-are-returned
  cause: rejects-web-infrastructure
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: api receives call-1 (echo) as request 3, in which /http/headers/cookie is null or missing, and lacks "route=b7"
- id: http/every-request-has-its-headers
  cause: malformed-requests
  reason: api turns away a GET of /mcp with HTTP 400 Bad Request, in which /http/headers/mcp-session-id is null or missing
- id: http/expired-session-is-renewed
  cause: keeps-expired-sessions
  reason: api never got a handshake after the step `expiry`
- id: http/no-stream-of-changes
  cause: rejects-sound-servers
  reason: "After a 404 for the optional GET it drops its session id, so the first listing is refused."
- id: http/paused-stream-is-resumed
  cause: rejects-sound-servers
  reason: "call-2 (builder/deploy) failed: MCPClientError: MCP HTTP Transport Error: SSE stream ended before the response for request 4"
- id: http/redirect-within-the-origin
  cause: rejects-sound-servers
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (api/search) failed: TypeError: fetch failed"
- id: http/refused-call-ends-promptly
  cause: never-restarts
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Once the server is back it does not know the session, and no new one is opened."
- id: integrity/cancellation-arrives
  cause: no-cancellation
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the server got no cancellation for call-4 (deploy/rollout), and is still working on it
- id: integrity/large-numbers-in-arguments
  cause: rounds-numbers
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-2 (ledger/pay), /account was 9007199254740993 and arrived as 9007199254740992
- id: integrity/odd-json-is-carried-or-refused
  cause: rounds-fractions
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-5 (store/put), /data/huge was 1e400 and arrived as null
- id: integrity/structured-result-arrives
  cause: drops-content
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: call-2 (shop/stock) was answered, but the caller got nothing of the result
- id: list-changed/malformed-tool-at-start
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/browse is not offered
- id: list-changed/repeated-cursor-ends
  cause: restarts-in-a-loop
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: looping got tools/list 6572 times after the step `later`
- id: naming/dotted-names-are-made-legal
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name "admin__admin.tools.list" holds '.'
- id: naming/long-names-are-shortened
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name "cloud__describe_all_reserved_database_instance_offerings_in_the_region_east" has 75 characters
- id: process/crashes-leave-no-children
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 37.6s; and 0 processes of browser were running at 37.6s
- id: process/detached-grandchild-ends
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 15.6s
- id: process/grandchild-ends-at-shutdown
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 15.7s
- id: process/grandchild-ends-when-host-is-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 15.6s
- id: process/host-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 process of stubborn was running at 15.6s
- id: process/proxy-settings-are-passed-on
  cause: starves-the-environment
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: api was started without HTTPS_PROXY
- id: process/sigkill-follows-sigterm
  cause: leaves-servers-running
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 process of stubborn was running at 18.6s
- id: process/stdin-is-closed-first
  cause: skips-the-orderly-shutdown
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: database was stopped by SIGTERM
- id: process/wrapped-server-ends
  cause: leaves-servers-running
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 process of wrapped was running at 18.5s
- id: protocol/modern-host-sends-no-response
  cause: malformed-requests
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: confused got a message like {"id":"q-1"} once
- id: protocol/probe-meets-an-http-fault
  cause: fails-to-negotiate
  reason: resetting/echo is not offered
- id: protocol/result-types
  cause: misreads-result-types
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: "A result of an unknown `resultType` is passed on as a success."
- id: protocol/slow-modern-server
  cause: no-second-guess
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: slow/echo is not offered
- id: schema/array-gets-items
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "An array with no `items` is handed to the provider as it is."
- id: secrets/configured-value-in-errors
  cause: repeats-secrets
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: an error for the model holds horse-battery
- id: secrets/headers-in-errors
  cause: repeats-secrets
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "An error for the model holds the value of a configured header."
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
- id: wire/byte-order-mark
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: MCPClientError: Request was aborted"
- id: wire/huge-reply-is-linear
  cause: drops-unreadable-replies
  reason: "Its read buffer is copied whole for each chunk, so 48 MiB take far more than 15 s."
- id: wire/not-a-number
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: MCPClientError: Request was aborted"
- id: wire/nulls-for-absent-fields
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: It refuses a handshake with null for an absent field.
- id: wire/text-before-reply
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.00s, where `grace` is 5.00s, with: MCPClientError: Request was aborted"
