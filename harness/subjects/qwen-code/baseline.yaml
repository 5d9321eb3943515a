# Where Qwen Code 0.24.4 fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: qwen-code
profile: spec,resilience
catalogue: 3
known:
  - id: auth/early-expiry
    cause: no-token-refresh
    transports: http
    revisions: 2025-11-25
    reason: A 401 leads to no refresh.
  - id: auth/expiry-during-use
    cause: no-token-refresh
    transports: http
    revisions: 2025-11-25
    reason: The token is refreshed only when it connects, so the call that meets the expiry fails.
  - id: config/default-for-an-unset-variable
    cause: sends-placeholders
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: cloud was started with TS_REGION="${TS_UNSET:-eu}"
  - id: config/unset-variable-in-a-header
    cause: sends-placeholders
    transports: http
    revisions: 2025-11-25
    reason: The header is sent with the name of the unset variable in it.
  - id: config/unset-variable-is-named
    cause: sends-placeholders
    transports: stdio
    revisions: 2025-11-25
    reason: An unset variable draws no warning.
  - id: content/unknown-block
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/at-start-retries
    cause: gives-up-at-start
    transports: stdio
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: crash/child-holds-the-pipe
    cause: waits-for-lost-calls
    transports: stdio
    revisions: 2025-11-25
    reason: The death is not noticed while a child holds the pipe, so the call waits for its timeout.
  - id: crash/long-outage-recovers
    cause: gives-up-on-a-server
    transports: stdio
    revisions: 2025-11-25
    reason: After a failed reconnect the server is not tried again.
  - id: crash/output-closed
    cause: keeps-a-broken-process
    transports: stdio
    revisions: 2025-11-25
    reason: A closed output is not noticed, so the call waits for its timeout.
  - id: filter/unmatched-name-is-reported
    cause: silent-about-mistakes
    transports: stdio
    revisions: 2025-11-25
    reason: A filter name that matches no tool draws no warning.
  - id: hang/unanswered-list-after-restart
    cause: hangs
    transports: stdio
    revisions: 2025-11-25
    reason: The call that met the crash waits for the new process's listing, past both timeouts.
  - id: hang/unsent-call-stays-unsent
    cause: sends-abandoned-calls
    transports: stdio
    revisions: 2025-11-25
    reason: A call that timed out in the write queue is still sent, and runs.
  - id: http/cookies-are-returned
    cause: rejects-web-infrastructure
    reason: api receives call-1 (echo) as request 4, in which /http/headers/cookie is null or missing, and lacks "route=b7"
  - id: http/cut-stream-ends-promptly
    cause: waits-for-lost-calls
    transports: http
    revisions: 2025-11-25
    reason: A stream that ends with no answer is not noticed, so the call waits for its timeout.
  - id: http/error-body-reaches-the-caller
    cause: hides-protocol-errors
    reason: The model hears that the outcome is unknown, and not the error in the body of the 400.
  - id: http/expired-session-costs-no-call
    cause: fails-calls-on-expiry
    transports: http
    revisions: 2025-11-25
    reason: A call that was refused with a 404 is reported as of unknown outcome, and not sent again.
  - id: http/refused-call-ends-promptly
    cause: never-restarts
    transports: http
    revisions: 2025-11-25
    reason: After a failed reconnect the server is not tried again.
  - id: http/retry-after-on-a-call
    cause: ignores-retry-after
    transports: http
    revisions: 2025-11-25
    reason: It reconnects at once after a 429.
  - id: http/stream-ends-with-no-answer
    cause: waits-for-lost-calls
    transports: http
    revisions: 2025-11-25
    reason: A stream that ends with no answer is not noticed, so the call waits for its timeout.
  - id: http/stream-is-resumed-again
    cause: rejects-sound-servers
    reason: It does not resume the stream again, and the call times out.
  - id: integrity/large-numbers-in-arguments
    cause: rounds-numbers
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: in call-2 (ledger/pay), /account was 9007199254740993 and arrived as 9007199254740992
  - id: integrity/large-numbers-in-results
    cause: rounds-numbers
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: "the result of call-3 (ledger/rows) lacks \"9007199254740993\": {\"ref\":\"nonce-6ef5c203302836b8\",\"id\":9007199254740992,\"sum\":25000000000000000000}"
  - id: integrity/odd-json-is-carried-or-refused
    cause: rounds-fractions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: in call-5 (store/put), /data/huge was 1e400 and arrived as null
  - id: isolation/undeclared-capabilities-are-not-used
    cause: uses-undeclared-capabilities
    transports: stdio
    revisions: 2025-11-25
    reason: It lists prompts and resources of servers that declare none.
  - id: list-changed/added-tool
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/changed-schema
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/empty-cursor-is-followed
    cause: reads-one-page
    transports: stdio
    revisions: 2025-11-25
    reason: An empty cursor is taken for the end.
  - id: list-changed/list-after-restart
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: It lists the restarted server, but the model is still offered the old tools.
  - id: list-changed/malformed-tool-at-start
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    reason: One malformed tool costs the whole list.
  - id: list-changed/removed-tool
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/unlocked-tool-reaches-the-model
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: naming/collision-across-the-separator
    cause: name-collisions
    transports: stdio
    revisions: 2025-11-25
    reason: One of the two tools is dropped without a word.
  - id: process/crashes-leave-no-children
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    reason: A crashed server's children are left running.
  - id: process/detached-grandchild-ends
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    reason: It closes its servers' stdin and exits, and ends no process.
  - id: process/environment-is-filtered
    cause: shares-its-environment
    transports: stdio
    revisions: 2025-11-25
    reason: Servers inherit its environment.
  - id: process/grandchild-ends-at-shutdown
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    reason: It closes its servers' stdin and exits, and ends no process.
  - id: process/grandchild-ends-when-host-is-killed
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    reason: Nothing ends its servers and their children after SIGKILL.
  - id: process/host-killed
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    reason: Nothing ends its servers and their children after SIGKILL.
  - id: process/host-terminated
    cause: leaves-servers-running
    transports: stdio
    revisions: 2025-11-25
    reason: On SIGTERM it exits without ending its servers.
  - id: process/sigkill-follows-sigterm
    cause: leaves-servers-running
    transports: stdio
    revisions: 2025-11-25
    reason: It closes its servers' stdin and exits, and ends no process.
  - id: process/stderr-is-drained
    cause: mishandles-stderr
    transports: stdio
    revisions: 2025-11-25
    reason: The server's stderr is a pipe that nobody reads, so the server blocks.
  - id: process/wrapped-server-ends
    cause: leaves-servers-running
    transports: stdio
    revisions: 2025-11-25
    reason: It closes its servers' stdin and exits, and ends no process.
  - id: protocol/result-types
    cause: rejects-over-one-flaw
    reason: It refuses a result of 2026-07-28 that has no `resultType`.
  - id: protocol/slow-modern-server
    cause: no-second-guess
    transports: stdio
    revisions: 2026-07-28
    reason: After 5 s it takes the server for an older one, and gives it up when `initialize` is refused.
  - id: schema/array-gets-items
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    reason: An array with no `items` goes to the provider as it is.
  - id: schema/provider-accepts-a-bare-array
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    reason: An array with no `items` goes to the provider as it is.
  - id: schema/provider-accepts-a-union
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    reason: An `anyOf` at the top of a schema goes to the provider as it is.
  - id: secrets/configured-value-in-errors
    cause: repeats-secrets
    transports: stdio
    revisions: 2025-11-25
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: secrets/redirect-to-another-origin
    cause: leaks-credentials
    transports: http
    revisions: 2025-11-25
    reason: Configured headers follow a redirect to another origin.
  - id: secrets/token-shapes-in-errors
    cause: repeats-secrets
    transports: stdio
    revisions: 2025-11-25
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: tasks/required-tool-is-called-as-a-task
    cause: mishandles-tasks
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: lab receives call-2 (analyse) as request 5, in which /params/task is null or missing
  - id: wire/byte-order-mark
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/not-a-number
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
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
    revisions: 2025-11-25
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
