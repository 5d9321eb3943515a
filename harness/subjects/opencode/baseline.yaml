# Where opencode 1.19.5 fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: opencode
profile: spec,resilience
catalogue: 3
known:
  - id: auth/parallel-calls-share-a-refresh
    cause: loses-the-sign-in
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: Calls that are under way together each use the same refresh token.
  - id: auth/refresh-replies-as-deployed
    cause: rejects-oauth-replies
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: One of the forms that deployed token endpoints give a refresh is not read.
  - id: auth/token-endpoint-outage
    cause: loses-the-sign-in
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    intermittent: true
    reason: After the 503 the server is given up as needing a sign-in, unless another request refreshes first.
  - id: auth/tokens-stay-out-of-errors
    cause: repeats-secrets
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: config/default-for-an-unset-variable
    cause: sends-placeholders
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The default in `${NAME:-value}` is not used.
  - id: config/unset-variable-in-a-header
    cause: silent-about-mistakes
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: An unset variable draws no warning.
  - id: config/unset-variable-is-named
    cause: silent-about-mistakes
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An unset variable draws no warning.
  - id: content/audio
    cause: drops-content
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The block is dropped, and the model gets an empty result.
  - id: content/resource-link
    cause: drops-content
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The block is dropped, and the model gets an empty result.
  - id: content/structured-beside-text
    cause: picks-one-form-of-a-result
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Structured content is dropped when there is text.
  - id: content/unknown-block
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/child-holds-the-pipe
    cause: waits-for-lost-calls
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The death is not noticed while a child holds the pipe, so the call waits for its timeout.
  - id: crash/idle-restarts
    cause: never-restarts
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A dead server's tools are withdrawn, and it is never restarted.
  - id: crash/mid-call-restarts
    cause: never-restarts
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A dead server's tools are withdrawn, and it is never restarted.
  - id: filter/unmatched-name-is-reported
    cause: silent-about-mistakes
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A filter name that matches no tool draws no warning.
  - id: hang/finished-call-is-not-cancelled
    cause: wrong-cancellation
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Every call is cancelled after its answer.
  - id: hang/unsent-call-stays-unsent
    cause: sends-abandoned-calls
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A call that timed out in the write queue is still sent, and runs.
  - id: http/change-while-the-stream-is-down
    cause: misses-a-change
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: The tools are not listed again after a gap in the stream.
  - id: http/cookies-are-returned
    cause: rejects-web-infrastructure
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: Cookies are not kept.
  - id: http/cut-stream-ends-promptly
    cause: waits-for-lost-calls
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A stream that ends with no answer is not noticed, so the call waits for its timeout.
  - id: http/expired-session-costs-no-call
    cause: fails-calls-on-expiry
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    intermittent: true
    reason: A call that starts while the session is being renewed is sent with none, and fails.
  - id: http/expired-session-with-parallel-calls
    cause: fails-calls-on-expiry
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    intermittent: true
    reason: A call that starts while the session is being renewed is sent with none, and fails.
  - id: http/session-is-ended
    cause: leaves-sessions-open
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: No DELETE is sent at shutdown.
  - id: http/stream-ends-with-no-answer
    cause: waits-for-lost-calls
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A stream that ends with no answer is not noticed, so the call waits for its timeout.
  - id: http/stream-is-resumed-again
    cause: rejects-sound-servers
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A resumed stream that ends with no event is not resumed again.
  - id: http/unavailable-at-start-is-retried
    cause: gives-up-at-start
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A server that fails at start-up is not tried again.
  - id: http/unrecognised-expiry-recovers
    cause: keeps-a-broken-process
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A session that answers every request with a 500 is kept.
  - id: http/words-in-a-refusal-repeat-nothing
    cause: trusts-any-404
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A call is sent again after any 404, even one that follows its effect.
  - id: integrity/large-numbers-in-arguments
    cause: rounds-numbers
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Numbers pass through a double.
  - id: integrity/large-numbers-in-results
    cause: rounds-numbers
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Numbers pass through a double.
  - id: integrity/odd-json-is-carried-or-refused
    cause: rounds-fractions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: 1e400 arrives as null.
  - id: list-changed/burst-is-merged
    cause: naive-refresh
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Each announcement causes a listing of its own.
  - id: list-changed/during-a-refresh
    cause: misses-a-change
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Refreshes overlap, and the older list wins by arriving last.
  - id: list-changed/failed-refresh-is-retried
    cause: naive-refresh
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A failed refresh is not tried again.
  - id: list-changed/malformed-tool-at-start
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: One malformed tool costs the whole list.
  - id: list-changed/malformed-tool-in-refresh
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: One malformed tool fails the whole refresh.
  - id: list-changed/old-sessions-list-is-dropped
    cause: misses-a-change
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    intermittent: true
    reason: Listings overlap, and the ended session's list wins by arriving last.
  - id: list-changed/right-after-the-first-list
    cause: misses-a-change
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A change that is announced before the first list arrives is lost.
  - id: naming/collision-across-the-separator
    cause: name-collisions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: One of the two tools is dropped without a word.
  - id: naming/collision-between-servers
    cause: name-collisions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: One of the two tools is dropped without a word.
  - id: naming/collision-in-one-server
    cause: name-collisions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: One of the two tools is dropped without a word.
  - id: naming/long-names-are-shortened
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Long names are not shortened.
  - id: naming/name-does-not-pass-on-removal
    cause: name-collisions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The name passes to the other tool, which gets its calls.
  - id: naming/newcomer-takes-no-name
    cause: name-collisions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A later tool takes the name of another server's tool, and gets its calls.
  - id: naming/provider-accepts-every-name
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Long names are not shortened.
  - id: process/crashes-leave-no-children
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A crashed server's children are left running.
  - id: process/environment-is-filtered
    cause: shares-its-environment
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Servers inherit its whole environment.
  - id: process/grandchild-ends-when-host-is-killed
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Nothing ends its servers and their children after SIGKILL.
  - id: process/host-killed
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Nothing ends its servers and their children after SIGKILL.
  - id: process/host-terminated
    cause: leaves-servers-running
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: On SIGTERM it exits without ending its servers.
  - id: process/stderr-is-drained
    cause: mishandles-stderr
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The server's stderr is a pipe that nobody reads, so the server blocks.
  - id: schema/array-gets-items
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An array with no `items` goes to the provider as it is.
  - id: schema/output-is-read-in-its-dialect
    cause: rejects-sound-results
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An output schema of 2020-12 is read as an older draft, so a valid result is refused.
  - id: schema/provider-accepts-a-bare-array
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An array with no `items` goes to the provider as it is.
  - id: schema/provider-accepts-a-union
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An `anyOf` at the top of a schema goes to the provider as it is.
  - id: secrets/configured-value-in-errors
    cause: repeats-secrets
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: secrets/headers-in-errors
    cause: repeats-secrets
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: secrets/redirect-to-another-origin
    cause: leaks-credentials
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: Configured headers follow a redirect to another origin.
  - id: secrets/token-shapes-in-errors
    cause: repeats-secrets
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: wire/byte-order-mark
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/huge-reply-is-linear
    intermittent: true
    reason: The reply takes it about as long as the limit, so the verdict depends on the machine.
  - id: wire/not-a-number
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/nulls-for-absent-fields
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A null in an optional field costs the whole message.
  - id: wire/text-before-reply
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
