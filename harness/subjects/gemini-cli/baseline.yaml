# Where Gemini CLI 0.72.0 fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: gemini-cli
profile: spec,resilience
catalogue: 3
known:
  - id: auth/early-expiry
    cause: no-token-refresh
    transports: http
    reason: After a 401 it tries to register a new client, and never uses its refresh token.
  - id: auth/parallel-calls-share-a-refresh
    cause: loses-the-sign-in
    transports: http
    reason: Requests that are under way together each use the same refresh token.
  - id: auth/refresh-replies-as-deployed
    cause: rejects-oauth-replies
    reason: It loses its sign-in over a quoted `expires_in`, and over nulls.
  - id: auth/tokens-stay-out-of-errors
    cause: repeats-secrets
    transports: http
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: config/unset-variable-in-a-header
    cause: silent-about-mistakes
    transports: http
    reason: An unset variable draws no warning.
  - id: config/unset-variable-is-named
    cause: silent-about-mistakes
    transports: stdio
    reason: An unset variable draws no warning.
  - id: content/audio
    cause: drops-content
    transports: stdio
    reason: Audio is stripped from the result.
  - id: content/structured-beside-text
    cause: picks-one-form-of-a-result
    transports: stdio
    reason: Structured content is dropped when there is text.
  - id: content/unknown-block
    cause: rejects-over-one-flaw
    transports: stdio
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/child-holds-the-pipe
    cause: waits-for-lost-calls
    transports: stdio
    reason: The death is not noticed while a child holds the pipe, so the call waits for its timeout.
  - id: crash/idle-restarts
    cause: never-restarts
    transports: stdio
    reason: A dead server is never restarted.
  - id: crash/mid-call-restarts
    cause: never-restarts
    transports: stdio
    reason: A dead server is never restarted.
  - id: filter/unmatched-name-is-reported
    cause: silent-about-mistakes
    transports: stdio
    reason: A filter name that matches no tool draws no warning.
  - id: hang/handshake-is-not-cancelled
    cause: wrong-cancellation
    transports: stdio
    reason: A handshake that times out is cancelled.
  - id: hang/unsent-call-stays-unsent
    cause: sends-abandoned-calls
    transports: stdio
    reason: A call that timed out in the write queue is still sent, and runs.
  - id: http/change-while-the-stream-is-down
    cause: misses-a-change
    transports: http
    reason: The tools are not listed again after a gap in the stream.
  - id: http/cookies-are-returned
    cause: rejects-web-infrastructure
    reason: api receives call-1 (echo) as request 2, in which /http/headers/cookie is null or missing, and lacks "route=b7"
  - id: http/cut-stream-ends-promptly
    cause: waits-for-lost-calls
    transports: http
    reason: A stream that ends with no answer is not noticed, so the call waits for its timeout.
  - id: http/dropped-stream-is-reopened
    cause: misses-a-change
    transports: http
    reason: After the stream is dropped, changes are no longer followed.
  - id: http/expired-session-is-renewed
    cause: keeps-expired-sessions
    transports: http
    reason: After a 404 it keeps the expired session.
  - id: http/limit-on-the-stream-spares-calls
    cause: rejects-sound-servers
    reason: A 429 on the optional stream costs the server its tools.
  - id: http/refused-call-ends-promptly
    cause: never-restarts
    transports: http
    reason: After a 404 it keeps the expired session.
  - id: http/session-is-ended
    cause: leaves-sessions-open
    reason: api never got a message like {"http":{"method":"DELETE","headers":{"$has":"mcp-session-id"}}}
  - id: http/stream-ends-with-no-answer
    cause: waits-for-lost-calls
    transports: http
    reason: A stream that ends with no answer is not noticed, so the call waits for its timeout.
  - id: http/stream-is-resumed-again
    cause: rejects-sound-servers
    reason: It does not resume the stream again, and the call times out.
  - id: http/web-page-at-start-is-reported
    cause: silent-about-mistakes
    transports: http
    reason: It says "MCP issues detected", and does not name the server.
  - id: integrity/large-numbers-in-arguments
    cause: rounds-numbers
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: in call-2 (ledger/pay), /account was 9007199254740993 and arrived as 9007199254740992
  - id: integrity/odd-json-is-carried-or-refused
    cause: rounds-fractions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: in call-5 (store/put), /data/huge was 1e400 and arrived as null
  - id: integrity/structured-result-arrives
    cause: drops-content
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: call-2 (shop/stock) was answered, but the caller got nothing of the result
  - id: isolation/failing-extras-cost-no-tools
    cause: gives-up-after-one-fault
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An error from `prompts/list` costs the server its tools.
  - id: isolation/missing-program
    cause: silent-about-mistakes
    transports: stdio
    reason: It says "MCP issues detected", and does not name the server.
  - id: list-changed/failed-refresh-is-retried
    cause: naive-refresh
    transports: stdio
    reason: A failed refresh is not tried again.
  - id: list-changed/malformed-tool-at-start
    cause: rejects-over-one-flaw
    transports: stdio
    reason: One malformed tool costs the whole list.
  - id: list-changed/malformed-tool-in-refresh
    cause: rejects-over-one-flaw
    transports: stdio
    reason: One malformed tool fails the whole refresh.
  - id: list-changed/pages-at-start
    cause: reads-one-page
    transports: stdio
    reason: Only the first page of tools is read.
  - id: naming/newcomer-takes-no-name
    cause: name-collisions
    transports: stdio
    reason: A later tool takes the name of another server's tool, and gets its calls.
  - id: process/crashes-leave-no-children
    cause: leaves-orphans
    transports: stdio
    reason: A crashed server's children are left running.
  - id: process/detached-grandchild-ends
    cause: leaves-orphans
    transports: stdio
    reason: Only the server's own process is ended, and not its children.
  - id: process/grandchild-ends-at-shutdown
    cause: leaves-orphans
    transports: stdio
    reason: Only the server's own process is ended, and not its children.
  - id: process/grandchild-ends-when-host-is-killed
    cause: leaves-orphans
    transports: stdio
    reason: Nothing ends its servers and their children after SIGKILL.
  - id: process/host-killed
    cause: leaves-orphans
    transports: stdio
    reason: Nothing ends its servers and their children after SIGKILL.
  - id: process/host-terminated
    cause: leaves-servers-running
    transports: stdio
    reason: On SIGTERM it exits without ending its servers.
  - id: process/proxy-settings-are-passed-on
    cause: starves-the-environment
    reason: api was started without NODE_EXTRA_CA_CERTS
  - id: process/stderr-is-drained
    cause: mishandles-stderr
    transports: stdio
    reason: The server's stderr is a pipe that nobody reads, so the server blocks.
  - id: process/wrapped-server-ends
    cause: leaves-servers-running
    transports: stdio
    reason: Only the server's own process is ended, and not its children.
  - id: protocol/older-revisions
    cause: malformed-requests
    transports: http
    reason: It never sends MCP-Protocol-Version.
  - id: resources/refusal-costs-no-tools
    cause: gives-up-after-one-fault
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An error from `prompts/list` costs the server its tools.
  - id: schema/output-is-read-in-its-dialect
    cause: rejects-sound-results
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: It refuses structured content that fits a 2020-12 schema.
  - id: secrets/configured-value-in-errors
    cause: repeats-secrets
    transports: stdio
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: secrets/headers-in-errors
    cause: repeats-secrets
    transports: http
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: secrets/token-shapes-in-errors
    cause: repeats-secrets
    transports: stdio
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: wire/byte-order-mark
    cause: drops-unreadable-replies
    transports: stdio
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/not-a-number
    cause: drops-unreadable-replies
    transports: stdio
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/nulls-for-absent-fields
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: It refuses a handshake with null for an absent field.
  - id: wire/text-before-reply
    cause: drops-unreadable-replies
    transports: stdio
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
