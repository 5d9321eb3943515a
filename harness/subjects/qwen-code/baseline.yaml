# Where Qwen Code 0.24.4 fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: qwen-code
profile: spec,resilience
known:
  - id: auth/early-expiry
    transports: http
    revisions: 2025-11-25
    reason: A 401 leads to no refresh.
  - id: auth/expiry-during-use
    transports: http
    revisions: 2025-11-25
    reason: The token is refreshed only when it connects, so the call that meets the expiry fails.
  - id: auth/invalid-grant
    transports: http
    revisions: 2025-11-25
    reason: The model hears that the outcome is unknown, and not that the user must sign in.
  - id: auth/timeout-during-a-refresh
    verdict: inconclusive
    transports: http
    revisions: 2025-11-25
    reason: A 401 leads to no refresh.
  - id: auth/token-endpoint-outage
    transports: http
    revisions: 2025-11-25
    reason: The 503 makes it delete its tokens.
  - id: config/unset-variable-in-a-header
    transports: http
    revisions: 2025-11-25
    reason: The header is sent with the name of the unset variable in it.
  - id: config/unset-variable-is-named
    transports: stdio
    revisions: 2025-11-25
    reason: An unset variable draws no warning.
  - id: content/unknown-block
    transports: stdio
    revisions: 2025-11-25
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/at-start-retries
    transports: stdio
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: crash/child-holds-the-pipe
    transports: stdio
    revisions: 2025-11-25
    reason: The death is not noticed while a child holds the pipe, so the call waits for its timeout.
  - id: crash/during-discovery-retries
    transports: stdio
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: crash/late-first-start
    transports: stdio
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: crash/long-outage-recovers
    transports: stdio
    revisions: 2025-11-25
    reason: After a failed reconnect the server is not tried again.
  - id: crash/output-closed
    transports: stdio
    revisions: 2025-11-25
    reason: A closed output is not noticed, so the call waits for its timeout.
  - id: filter/unmatched-name-is-reported
    transports: stdio
    revisions: 2025-11-25
    reason: A filter name that matches no tool draws no warning.
  - id: hang/stalled-start-is-retried
    transports: stdio
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: hang/unanswered-list-after-restart
    transports: stdio
    revisions: 2025-11-25
    reason: The call that met the crash waits for the new process's listing, past both timeouts.
  - id: hang/unanswered-refresh-blocks-no-call
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: hang/unsent-call-stays-unsent
    transports: stdio
    revisions: 2025-11-25
    reason: A call that timed out in the write queue is still sent, and runs.
  - id: http/bare-url-of-an-sse-server
    transports: sse
    revisions: 2025-11-25
    reason: "`httpUrl` does not fall back to HTTP+SSE, and the warning does not say what to change."
  - id: http/change-while-the-stream-is-down
    transports: stdio
    revisions: 2026-07-28
    reason: It ignores list_changed.
  - id: http/cut-stream-ends-promptly
    transports: http
    revisions: 2025-11-25
    reason: A stream that ends with no answer is not noticed, so the call waits for its timeout.
  - id: http/dropped-stream-is-reopened
    transports: stdio
    revisions: 2026-07-28
    reason: It ignores list_changed.
  - id: http/expired-session-costs-no-call
    transports: http
    revisions: 2025-11-25
    reason: A call that was refused with a 404 is reported as of unknown outcome, and not sent again.
  - id: http/late-first-start
    transports: http
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: http/long-outage-recovers
    transports: http
    revisions: 2025-11-25
    reason: After a failed reconnect the server is not tried again.
  - id: http/refused-call-ends-promptly
    transports: http
    revisions: 2025-11-25
    reason: After a failed reconnect the server is not tried again.
  - id: http/retry-after-at-start
    transports: http
    revisions: 2025-11-25
    reason: A server that answers 429 at start-up is given up.
  - id: http/retry-after-on-a-call
    transports: http
    revisions: 2025-11-25
    reason: It reconnects at once after a 429.
  - id: http/stream-ends-with-no-answer
    transports: http
    revisions: 2025-11-25
    reason: A stream that ends with no answer is not noticed, so the call waits for its timeout.
  - id: http/unauthorized-reaches-the-caller
    transports: http
    revisions: 2025-11-25
    reason: The model hears that the outcome is unknown, and not of the 401.
  - id: http/unavailable-at-start-is-retried
    transports: http
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: isolation/undeclared-capabilities-are-not-used
    transports: stdio
    revisions: 2025-11-25
    reason: It lists prompts and resources of servers that declare none.
  - id: list-changed/added-tool
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/burst-is-merged
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/changed-schema
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/during-a-call
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/during-a-refresh
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/empty-cursor-is-followed
    transports: stdio
    revisions: 2025-11-25
    reason: An empty cursor is taken for the end.
  - id: list-changed/failed-page-keeps-the-tools
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/failed-refresh-is-retried
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/failed-refresh-keeps-the-tools
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/heard-after-restart
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/list-after-restart
    transports: stdio
    revisions: 2025-11-25
    reason: It lists the restarted server, but the model is still offered the old tools.
  - id: list-changed/malformed-tool-at-start
    transports: stdio
    revisions: 2025-11-25
    reason: One malformed tool costs the whole list.
  - id: list-changed/malformed-tool-in-refresh
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/old-sessions-list-is-dropped
    verdict: inconclusive
    transports: http
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/pages-in-refresh
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/removed-tool
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/right-after-the-first-list
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/to-nothing-and-back
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: list-changed/unlocked-tool-reaches-the-model
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed.
  - id: naming/collision-across-the-separator
    transports: stdio
    revisions: 2025-11-25
    reason: One of the two tools is dropped without a word.
  - id: process/crashes-leave-no-children
    transports: stdio
    revisions: 2025-11-25
    reason: A crashed server's children are left running.
  - id: process/detached-grandchild-ends
    transports: stdio
    revisions: 2025-11-25
    reason: It closes its servers' stdin and exits, and ends no process.
  - id: process/environment-is-filtered
    transports: stdio
    revisions: 2025-11-25
    reason: Servers inherit its environment.
  - id: process/grandchild-ends-at-shutdown
    transports: stdio
    revisions: 2025-11-25
    reason: It closes its servers' stdin and exits, and ends no process.
  - id: process/grandchild-ends-when-host-is-killed
    transports: stdio
    revisions: 2025-11-25
    reason: Nothing ends its servers and their children after SIGKILL.
  - id: process/host-killed
    transports: stdio
    revisions: 2025-11-25
    reason: Nothing ends its servers and their children after SIGKILL.
  - id: process/host-terminated
    transports: stdio
    revisions: 2025-11-25
    reason: On SIGTERM it exits without ending its servers.
  - id: process/sigkill-follows-sigterm
    transports: stdio
    revisions: 2025-11-25
    reason: It closes its servers' stdin and exits, and ends no process.
  - id: process/sigterm-follows-eof
    transports: stdio
    revisions: 2025-11-25
    reason: It closes its servers' stdin and exits, and ends no process.
  - id: process/stderr-is-drained
    transports: stdio
    revisions: 2025-11-25
    reason: The server's stderr is a pipe that nobody reads, so the server blocks.
  - id: process/wrapped-server-ends
    transports: stdio
    revisions: 2025-11-25
    reason: It closes its servers' stdin and exits, and ends no process.
  - id: protocol/both-eras-at-once
    transports: stdio
    revisions: 2026-07-28
    reason: It ignores list_changed.
  - id: protocol/cached-list-yields-to-a-change
    transports: stdio
    revisions: 2026-07-28
    reason: It ignores list_changed.
  - id: protocol/slow-modern-server
    transports: stdio
    revisions: 2026-07-28
    reason: After 5 s it takes the server for an older one, and gives it up when `initialize` is refused.
  - id: protocol/unanswered-subscription-is-retried
    verdict: inconclusive
    transports: stdio
    revisions: 2026-07-28
    reason: It ignores list_changed.
  - id: schema/array-gets-items
    transports: stdio
    revisions: 2025-11-25
    reason: An array with no `items` goes to the provider as it is.
  - id: schema/provider-accepts-a-bare-array
    transports: stdio
    revisions: 2025-11-25
    reason: An array with no `items` goes to the provider as it is.
  - id: schema/provider-accepts-a-union
    transports: stdio
    revisions: 2025-11-25
    reason: An `anyOf` at the top of a schema goes to the provider as it is.
  - id: secrets/configured-value-in-errors
    transports: stdio
    revisions: 2025-11-25
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: secrets/redirect-to-another-origin
    transports: http
    revisions: 2025-11-25
    reason: Configured headers follow a redirect to another origin.
  - id: secrets/token-shapes-in-errors
    transports: stdio
    revisions: 2025-11-25
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: wire/byte-order-mark
    transports: stdio
    revisions: 2025-11-25
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/not-a-number
    transports: stdio
    revisions: 2025-11-25
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/text-before-reply
    transports: stdio
    revisions: 2025-11-25
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
