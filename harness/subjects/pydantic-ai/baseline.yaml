# Where pydantic-ai-slim 2.82.0 fails. The reasons are model-labelled, from each run's history.
format: 1
subject: pydantic-ai
profile: spec,resilience
known:
  - id: auth/exit-during-a-refresh
    revisions: 2026-07-28
    reason: The refresh is abandoned at exit, so the rotated token is never stored.
  - id: auth/invalid-grant
    reason: It starts a new sign-in in the browser, and the model is not told.
  - id: auth/rotation-with-two-processes
    reason: Both processes use the same refresh token.
  - id: auth/timeout-during-a-refresh
    revisions: 2026-07-28
    reason: The call's timeout cancels the refresh, so the rotated token is never read.
  - id: auth/token-endpoint-outage
    reason: A refresh that gets a 503 is followed by a new sign-in, and is not tried again.
  - id: concurrency/crash-ends-every-pending-call
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: config/unset-variable-in-a-header
    reason: It names the variable and refuses the whole config, so the other servers are lost too.
  - id: config/unset-variable-is-named
    reason: It names the variable and refuses the whole config, so the other servers are lost too.
  - id: content/structured-beside-text
    reason: The structured content replaces the text.
  - id: content/unknown-block
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/at-start-retries
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: crash/before-effect-runs-at-most-once
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/child-holds-the-pipe
    reason: Death is seen only as the end of stdout, so the call waits for its timeout.
  - id: crash/clean-exit-restarts
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/during-discovery-retries
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: crash/idle-restarts
    transports: [stdio, sse]
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/idle-restarts
    transports: http
    revisions: 2025-11-25
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/input-closed
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/late-first-start
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: crash/long-outage-recovers
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/loop-at-start-backs-off
    verdict: inconclusive
    reason: The server that fails makes entering the agent raise, so no call can serve as the control.
  - id: crash/mid-call-restarts
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/mid-frame
    transports: [stdio, sse]
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/mid-frame
    transports: http
    revisions: 2025-11-25
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/new-process-new-handshake
    verdict: inconclusive
    reason: It never reconnects, so there is no restart to judge.
  - id: crash/output-closed
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/repeated-outages
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: crash/replay-is-bounded
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: filter/unmatched-name-is-reported
    reason: Filter entries are not checked against the server's tools.
  - id: hang/handshake-is-bounded
    verdict: inconclusive
    reason: The server that fails makes entering the agent raise, so no call can serve as the control.
  - id: hang/handshake-is-not-cancelled
    verdict: inconclusive
    reason: The server that fails makes entering the agent raise, so no call can serve as the control.
  - id: hang/unanswered-list-after-restart
    reason: A lost server stays lost until the application leaves the agent and enters it again.
  - id: hang/unanswered-refresh-blocks-no-call
    verdict: inconclusive
    revisions: 2026-07-28
    reason: In 2026-07-28 it does not subscribe to changes, so there is no refresh to judge.
  - id: hang/unsent-call-stays-unsent
    reason: A call that is queued behind a full pipe never times out.
  - id: http/bad-certificates-are-refused
    reason: A bad certificate makes entering the agent raise, so the genuine server is lost too.
  - id: http/change-while-the-stream-is-down
    revisions: 2026-07-28
    reason: In 2026-07-28 it does not subscribe to changes.
  - id: http/change-while-the-stream-is-down
    revisions: 2025-11-25
    reason: The tools are not listed again after the stream was lost.
  - id: http/dropped-stream-is-reopened
    revisions: 2026-07-28
    reason: In 2026-07-28 it does not subscribe to changes.
  - id: http/dropped-stream-is-reopened
    revisions: 2025-11-25
    reason: The GET stream is reopened only once, and an HTTP+SSE stream never.
  - id: http/endless-404-is-bounded
    transports: sse
    reason: After one failed POST the HTTP+SSE client sends nothing more, and does not reconnect.
  - id: http/expired-session-costs-no-call
    reason: An expired session is not renewed.
  - id: http/expired-session-is-renewed
    reason: An expired session is not renewed.
  - id: http/expired-session-with-parallel-calls
    reason: An expired session is not renewed.
  - id: http/late-first-start
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: http/long-outage-recovers
    reason: One failed connection ends the client, and no new one is made.
  - id: http/refused-call-ends-promptly
    reason: One failed connection ends the client, and no new one is made.
  - id: http/reset-before-effect-ends-promptly
    transports: http
    reason: One failed connection ends the client, and no new one is made.
  - id: http/reset-before-effect-ends-promptly
    transports: sse
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/retry-after-at-start
    revisions: 2026-07-28
    reason: A 429 for the probe is taken for an older server, and the next handshake follows at once.
  - id: http/retry-after-at-start
    revisions: 2025-11-25
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: http/retry-after-on-a-call
    transports: sse
    reason: After one failed POST the HTTP+SSE client sends nothing more, and does not reconnect.
  - id: http/server-error-reaches-the-caller
    transports: sse
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/unauthorized-reaches-the-caller
    transports: http
    reason: The error says only that the server returned one, and not that it was a 401.
  - id: http/unauthorized-reaches-the-caller
    transports: sse
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/unavailable-at-start-is-retried
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: http/unrecognised-expiry-recovers
    reason: The session is kept, however many calls fail in it.
  - id: http/web-page-at-start-is-reported
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: isolation/crash-at-start
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: isolation/endless-pages
    reason: The listing raises after 250 pages, which costs the agent the tools of every server.
  - id: isolation/hang-at-start
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: isolation/missing-program
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: isolation/undeclared-capabilities-are-not-used
    reason: A server with no tools capability is asked for its tools.
  - id: list-changed/added-tool
    revisions: 2026-07-28
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: list-changed/burst-is-merged
    revisions: 2026-07-28
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: list-changed/changed-schema
    revisions: 2026-07-28
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: list-changed/during-a-call
    revisions: 2026-07-28
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: list-changed/during-a-refresh
    revisions: 2026-07-28
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: list-changed/failed-page-keeps-the-tools
    revisions: 2025-11-25
    reason: The old list is dropped first, and a listing that fails raises out of the run.
  - id: list-changed/failed-page-keeps-the-tools
    verdict: inconclusive
    revisions: 2026-07-28
    reason: In 2026-07-28 it does not subscribe to changes, so there is no refresh to judge.
  - id: list-changed/failed-refresh-is-retried
    revisions: 2026-07-28
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: list-changed/failed-refresh-keeps-the-tools
    revisions: 2025-11-25
    reason: The old list is dropped first, and a listing that fails raises out of the run.
  - id: list-changed/failed-refresh-keeps-the-tools
    verdict: inconclusive
    revisions: 2026-07-28
    reason: In 2026-07-28 it does not subscribe to changes, so there is no refresh to judge.
  - id: list-changed/heard-after-restart
    verdict: inconclusive
    revisions: 2026-07-28
    reason: In 2026-07-28 it does not subscribe to changes, so there is no refresh to judge.
  - id: list-changed/heard-after-restart
    verdict: inconclusive
    revisions: 2025-11-25
    reason: It never reconnects, so there is no restart to judge.
  - id: list-changed/list-after-restart
    verdict: inconclusive
    reason: It never reconnects, so there is no restart to judge.
  - id: list-changed/malformed-tool-at-start
    reason: The list is validated as a whole, and the exception costs the agent the tools of every server.
  - id: list-changed/malformed-tool-in-refresh
    revisions: 2026-07-28
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: list-changed/malformed-tool-in-refresh
    revisions: 2025-11-25
    reason: The list is validated as a whole, and the exception costs the agent the tools of every server.
  - id: list-changed/old-sessions-list-is-dropped
    verdict: inconclusive
    reason: An expired session is not renewed, so there is no new list.
  - id: list-changed/pages-in-refresh
    verdict: inconclusive
    revisions: 2026-07-28
    reason: In 2026-07-28 it does not subscribe to changes, so there is no refresh to judge.
  - id: list-changed/removed-tool
    revisions: 2026-07-28
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: list-changed/right-after-the-first-list
    revisions: 2026-07-28
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: list-changed/to-nothing-and-back
    revisions: 2026-07-28
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: naming/collision-across-the-separator
    reason: Every run raises an error that names the collision, so no tool is offered or called.
  - id: naming/dotted-names-are-made-legal
    reason: Names are passed on with their dots.
  - id: naming/long-names-are-shortened
    reason: Names are never shortened.
  - id: naming/names-survive-a-restart
    verdict: inconclusive
    reason: It never reconnects, so there is no restart to judge.
  - id: naming/newcomer-takes-no-name
    revisions: 2025-11-25
    reason: Once the names collide, every run raises an error.
  - id: process/crashes-leave-no-children
    reason: The children of a crashed server are left running.
  - id: process/detached-grandchild-ends
    reason: A server that exits by itself leaves its children running.
  - id: process/grandchild-ends-at-shutdown
    reason: A server that exits by itself leaves its children running.
  - id: process/grandchild-ends-when-host-is-killed
    reason: A server that exits by itself leaves its children running.
  - id: process/host-killed
    reason: Nothing ends a server that ignores the end of its input once the host is gone.
  - id: protocol/both-eras-at-once
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: protocol/cached-list-yields-to-a-change
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: protocol/probe-kills-the-server
    reason: A server that exits on server/discover is not started again with the older handshake.
  - id: protocol/probe-meets-an-http-fault
    reason: One server that fails at start-up makes entering the agent raise, and nothing is tried again.
  - id: protocol/slow-modern-server
    reason: The probe is given up after 10 s whatever the connect timeout, and the older handshake is refused.
  - id: protocol/unanswered-subscription-is-retried
    verdict: inconclusive
    reason: In 2026-07-28 it keeps the first list and does not subscribe to changes.
  - id: sampling/failing-model-keeps-its-key
    revisions: 2026-07-28
    reason: The endpoint's error, with the key in it, becomes the tool's error.
  - id: schema/array-gets-items
    reason: An array with no items is passed on as it is.
  - id: secrets/configured-value-at-start
    revisions: 2025-11-25
    reason: The exception quotes the server's error, with the configured value in it.
  - id: secrets/configured-value-at-start
    verdict: inconclusive
    revisions: 2026-07-28
    reason: The server that fails makes entering the agent raise, so no call can serve as the control.
  - id: secrets/configured-value-in-errors
    reason: A server's error is passed on as it is, with the configured value in it.
  - id: secrets/headers-in-errors
    verdict: inconclusive
    reason: The server that fails makes entering the agent raise, so no call can serve as the control.
  - id: secrets/token-shapes-in-errors
    reason: A tool's error is passed on as it is.
  - id: wire/byte-order-mark
    reason: The message is dropped, so the call waits for its timeout.
  - id: wire/deep-nesting
    transports: [stdio, sse]
    reason: The message is dropped, so the call waits for its timeout.
  - id: wire/flawed-tool-list
    reason: The list cannot be decoded, so the server has no tools.
  - id: wire/large-reply
    transports: sse
    reason: An HTTP+SSE event of over 1 MiB ends the connection, and no new one is made.
  - id: wire/lone-surrogate
    transports: sse
    reason: The message is dropped, so the call waits for its timeout.
  - id: wire/text-before-reply
    reason: The message is dropped, so the call waits for its timeout.
