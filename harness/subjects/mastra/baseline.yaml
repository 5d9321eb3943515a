# Where mastra 2.11.0 fails, with --first-expansion.
# Each reason is what its finding said, or is model-labelled from the run's history.
format: 1
subject: mastra
profile: spec,resilience
catalogue: 3
known:
- id: auth/parallel-calls-share-a-refresh
  cause: loses-the-sign-in
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (mail/read) never reached the server, and failed: Server returned 401 after re-authentication"
- id: auth/refresh-replies-as-deployed
  cause: rejects-oauth-replies
  reason: nulls/read is not offered
- id: auth/rotation-with-two-processes
  cause: loses-the-sign-in
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (mail/read) never reached the server, and failed: Unauthorized"
- id: auth/tokens-stay-out-of-errors
  cause: repeats-secrets
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: an error for the model holds touchstone-access-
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
  reason: "The model gets the structured content, and not the text."
- id: content/unknown-block
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "One block of an unknown type costs the whole result."
- id: crash/child-holds-the-pipe
  cause: waits-for-lost-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (browser/click) ended after 30.27s, where `recovery` is 20.00s, with: Request timed out"
- id: crash/during-discovery-retries
  cause: gives-up-at-start
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "The one `listTools()` of its static usage leaves the server out, and nothing tries it again."
- id: crash/input-closed
  cause: keeps-a-broken-process
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 3 tries in 42.2s, call-5 (files/read) never reached the server, and failed: Request timed out"
- id: crash/late-first-start
  cause: gives-up-at-start
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "The one `listTools()` of its static usage leaves the server out, and nothing tries it again."
- id: crash/output-closed
  cause: keeps-a-broken-process
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (files/index) ended after 30.17s, where `recovery` is 20.00s, with: Request timed out"
- id: hang/stalled-start-is-retried
  cause: gives-up-at-start
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "The one `listTools()` of its static usage leaves the server out, and nothing tries it again."
- id: hang/unsent-call-stays-unsent
  cause: sends-abandoned-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-3 (shop/order) took effect once, and the caller got the error: Request timed out; and call-3 (shop/order) failed: Request timed out"
- id: http/broken-stream-in-the-modern-era
  cause: waits-for-lost-calls
  reason: "call-2 (bank/transfer) ended after 20.24s, where `2 * grace` is 10.00s, with: Request timed out"
- id: http/cookies-are-returned
  cause: rejects-web-infrastructure
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: api receives call-1 (echo) as request 2, in which /http/headers/cookie is null or missing, and lacks "route=b7"
- id: http/cut-stream-ends-promptly
  cause: waits-for-lost-calls
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (shop/order) ended after 20.21s, where `2 * grace` is 10.00s, with: Request timed out"
- id: http/expired-session-is-renewed
  cause: keeps-expired-sessions
  reason: api never got a handshake after the step `expiry`
- id: http/long-outage-recovers
  cause: gives-up-on-a-server
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  intermittent: true
  reason: "In some runs it keeps the old session, which the server no longer knows once it is back."
- id: http/session-is-ended
  cause: leaves-sessions-open
  reason: api never got a message like {"http":{"method":"DELETE","headers":{"$has":"mcp-session-id"}}}
- id: http/stream-ends-with-no-answer
  cause: waits-for-lost-calls
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (shop/order) ended after 20.20s, where `2 * grace` is 10.00s, with: Request timed out"
- id: http/stream-is-resumed-again
  cause: rejects-sound-servers
  reason: "call-2 (builder/deploy) was answered, but the caller got this in place of the result: Request timed out"
- id: http/unavailable-at-start-is-retried
  cause: gives-up-at-start
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "The one `listTools()` of its static usage leaves the server out, and nothing tries it again."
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
- id: list-changed/malformed-tool-at-start
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/browse is not offered
- id: naming/collision-across-the-separator
  cause: name-collisions
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "One tool replaces the other. Its warning is below the level of its default logger."
- id: naming/collision-between-servers
  verdict: inconclusive
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Two names become one once they are made legal, so the agent throws and offers no tool at all."
- id: naming/collision-in-one-server
  verdict: inconclusive
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Two names become one once they are made legal, so the agent throws and offers no tool at all."
- id: naming/long-names-are-shortened
  verdict: inconclusive
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Two names become one once they are made legal, so the agent throws and offers no tool at all."
- id: naming/name-does-not-pass-on-refresh
  verdict: inconclusive
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Two names become one once they are made legal, so the agent throws and offers no tool at all."
- id: naming/name-does-not-pass-on-removal
  verdict: inconclusive
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Two names become one once they are made legal, so the agent throws and offers no tool at all."
- id: process/crashes-leave-no-children
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 3 children of browser were running at 21.1s
- id: process/detached-grandchild-ends
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 2 children of browser were running at 18.3s
- id: process/grandchild-ends-at-shutdown
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 2 children of browser were running at 18.0s
- id: process/grandchild-ends-when-host-is-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 2 children of browser were running at 17.8s
- id: process/host-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 process of stubborn was running at 19.0s
- id: process/proxy-settings-are-passed-on
  cause: starves-the-environment
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: api was started without HTTPS_PROXY
- id: process/wrapped-server-ends
  cause: leaves-servers-running
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 2 processes of wrapped were running at 25.5s
- id: protocol/mirrored-values-are-encoded
  cause: alters-arguments
  reason: in call-7 (database/query), /region was null and did not arrive
- id: protocol/probe-meets-an-http-fault
  cause: fails-to-negotiate
  reason: failing/echo is not offered
- id: protocol/result-types
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: "A result with no `resultType` is refused."
- id: schema/array-gets-items
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "An array with no `items` is handed to the provider as it is."
- id: secrets/configured-value-at-start
  cause: repeats-secrets
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the host's stderr holds horse-battery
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
  reason: "Its log holds the value of a configured header."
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
  reason: lab receives call-2 (analyse) as request 3, in which /params/task is null or missing
- id: wire/byte-order-mark
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.07s, where `grace` is 5.00s, with: Request timed out"
- id: wire/not-a-number
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.06s, where `grace` is 5.00s, with: Request timed out"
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
  reason: "call-4 (files/read) ended after 10.09s, where `grace` is 5.00s, with: Request timed out"
