# Where Codex 0.177.3 fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: codex
profile: spec,resilience
known:
  - id: auth/token-endpoint-outage
    transports: http
    revisions: 2025-11-25
    reason: The 503 meets its first refresh, at start-up, and the server is not tried again.
  - id: auth/tokens-stay-out-of-errors
    transports: http
    revisions: 2025-11-25
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: concurrency/crash-ends-every-pending-call
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: content/embedded-blob
    transports: stdio
    revisions: 2025-11-25
    reason: The block reaches the model only as JSON text, with its bytes in base64.
  - id: content/structured-beside-text
    transports: stdio
    revisions: 2025-11-25
    reason: The text is dropped when there is structured content.
  - id: content/unknown-block
    transports: stdio
    revisions: 2025-11-25
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/at-start-retries
    transports: stdio
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: crash/before-effect-runs-at-most-once
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: crash/child-holds-the-pipe
    transports: stdio
    revisions: 2025-11-25
    reason: The death is not noticed while a child holds the pipe, so the call waits for its timeout.
  - id: crash/clean-exit-restarts
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: crash/during-discovery-retries
    transports: stdio
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: crash/idle-restarts
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: crash/input-closed
    transports: stdio
    revisions: 2025-11-25
    reason: A server that has closed its input is never replaced.
  - id: crash/late-first-start
    transports: stdio
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: crash/long-outage-recovers
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: crash/mid-call-restarts
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: crash/mid-frame
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: crash/new-process-new-handshake
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: crash/output-closed
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: crash/repeated-outages
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: crash/replay-is-bounded
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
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
    reason: A dead server is never restarted.
  - id: hang/unanswered-refresh-blocks-no-call
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: hang/unsent-call-stays-unsent
    transports: stdio
    revisions: 2025-11-25
    reason: A call that timed out in the write queue is still sent, and runs.
  - id: http/change-while-the-stream-is-down
    transports: stdio
    revisions: 2026-07-28
    reason: It ignores list_changed, and never lists again.
  - id: http/dropped-stream-is-reopened
    transports: stdio
    revisions: 2026-07-28
    reason: It ignores list_changed, and never lists again.
  - id: http/late-first-start
    transports: http
    revisions: 2025-11-25
    reason: A server that fails at start-up is not tried again.
  - id: http/retry-after-at-start
    transports: http
    revisions: 2025-11-25
    reason: It tries again after 250 ms, whatever Retry-After says.
  - id: http/unrecognised-expiry-recovers
    transports: http
    revisions: 2025-11-25
    reason: A session that answers every request with a 500 is kept.
  - id: isolation/missing-program
    transports: stdio
    revisions: 2025-11-25
    reason: At its default log level it says nothing about the server.
  - id: isolation/undeclared-capabilities-are-not-used
    transports: stdio
    revisions: 2025-11-25
    reason: It sends tools/list to a server that declares no tools.
  - id: list-changed/added-tool
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/burst-is-merged
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/changed-schema
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/during-a-call
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/during-a-refresh
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/failed-page-keeps-the-tools
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/failed-refresh-is-retried
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/failed-refresh-keeps-the-tools
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/heard-after-restart
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/list-after-restart
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: list-changed/malformed-tool-at-start
    transports: stdio
    revisions: 2025-11-25
    reason: One malformed tool costs the whole list.
  - id: list-changed/malformed-tool-in-refresh
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/old-sessions-list-is-dropped
    verdict: inconclusive
    transports: http
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/pages-in-refresh
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/removed-tool
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/right-after-the-first-list
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/to-nothing-and-back
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/unlocked-tool-reaches-the-model
    transports: stdio
    revisions: 2025-11-25
    reason: It ignores list_changed, and never lists again.
  - id: naming/names-survive-a-restart
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: A dead server is never restarted.
  - id: process/detached-grandchild-ends
    transports: stdio
    revisions: 2025-11-25
    reason: A child that has left the server's process group is left running.
  - id: process/grandchild-ends-when-host-is-killed
    transports: stdio
    revisions: 2025-11-25
    reason: Nothing ends its servers and their children after SIGKILL.
  - id: process/host-killed
    transports: stdio
    revisions: 2025-11-25
    reason: Nothing ends its servers and their children after SIGKILL.
  - id: process/sigterm-follows-eof
    transports: stdio
    revisions: 2025-11-25
    reason: It sends SIGTERM without first closing stdin.
  - id: process/stdin-is-closed-first
    transports: stdio
    revisions: 2025-11-25
    reason: It sends SIGTERM without first closing stdin.
  - id: protocol/both-eras-at-once
    transports: stdio
    revisions: 2026-07-28
    reason: It ignores list_changed, and never lists again.
  - id: protocol/cached-list-yields-to-a-change
    transports: stdio
    revisions: 2026-07-28
    reason: It ignores list_changed, and never lists again.
  - id: protocol/slow-modern-server
    transports: stdio
    revisions: 2026-07-28
    reason: After 10 s it takes the server for an older one, and gives it up when `initialize` is refused.
  - id: protocol/unanswered-subscription-is-retried
    verdict: inconclusive
    transports: stdio
    revisions: 2026-07-28
    reason: It ignores list_changed, and never lists again.
  - id: schema/provider-accepts-a-union
    transports: stdio
    revisions: 2025-11-25
    reason: An `anyOf` at the top of a schema goes to the provider as it is.
  - id: secrets/configured-value-in-errors
    transports: stdio
    revisions: 2025-11-25
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: secrets/headers-in-errors
    transports: http
    revisions: 2025-11-25
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: secrets/token-shapes-in-errors
    transports: stdio
    revisions: 2025-11-25
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: wire/deep-nesting
    transports: stdio
    revisions: 2025-11-25
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/flawed-tool-list
    transports: stdio
    revisions: 2025-11-25
    reason: A list with a flaw in its encoding is dropped, and the server with it.
  - id: wire/huge-reply-is-linear
    transports: stdio
    revisions: 2025-11-25
    reason: A line over 16 MiB is discarded, and the call waits for its timeout.
  - id: wire/invalid-utf8
    transports: stdio
    revisions: 2025-11-25
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/lone-surrogate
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
