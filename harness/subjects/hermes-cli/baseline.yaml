# Where Hermes 0.19.0's own command fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: hermes-cli
profile: spec,resilience
known:
  - id: auth/early-expiry
    transports: http
    reason: A 401 starts a new sign-in, and the refresh token is not tried.
  - id: auth/invalid-grant
    transports: http
    reason: The failed sign-in is never passed to the caller, who waits for the whole timeout.
  - id: auth/timeout-during-a-refresh
    verdict: inconclusive
    transports: http
    reason: A 401 starts no refresh, so there is none to cut short.
  - id: breaker/covers-utilities
    transports: stdio
    reason: The resource and prompt tools never look at the breaker.
  - id: breaker/handshake-does-not-close-it
    transports: stdio
    reason: A reconnect sets the count of failures back to zero.
  - id: breaker/probe-gets-a-live-process
    transports: stdio
    reason: A server that died between calls is not restarted, so the probe fails too.
  - id: breaker/protocol-errors-are-answers
    transports: stdio
    reason: A JSON-RPC error from the server counts as a failure.
  - id: breaker/tool-errors-are-answers
    transports: stdio
    reason: A result with isError counts as a failure.
  - id: concurrency/crash-ends-every-pending-call
    transports: stdio
    reason: The call that was running is sent again, and takes effect twice.
  - id: config/mistyped-key-is-reported
    transports: stdio
    reason: Unknown keys are ignored without a word.
  - id: config/quoted-number
    transports: stdio
    reason: The call runs, and then fails with a TypeError in the host.
  - id: config/unset-variable-in-a-header
    transports: http
    reason: The placeholder is sent as it is.
  - id: config/unset-variable-is-named
    transports: stdio
    reason: The placeholder is passed on as it is, with no warning.
  - id: content/unknown-block
    transports: stdio
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/child-holds-the-pipe
    transports: stdio
    reason: Death is seen only as the end of stdout, so the call waits for its timeout.
  - id: crash/clean-exit-restarts
    transports: stdio
    reason: An exit between calls goes unnoticed until the keepalive, 180 s later.
  - id: crash/idle-restarts
    transports: stdio
    reason: A crash between calls goes unnoticed until the keepalive, 180 s later.
  - id: crash/input-closed
    transports: stdio
    reason: Calls time out one after another, and the server is not restarted.
  - id: crash/late-first-start
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: crash/long-outage-recovers
    transports: stdio
    reason: The slow probe connects, but the withdrawn tools are not registered again.
  - id: crash/mid-call-runs-once
    transports: stdio
    reason: A call that was cut off is sent again, even to a destructive tool.
  - id: crash/output-closed
    transports: stdio
    reason: Its watchdog process keeps the pipe open, so the call waits for its timeout.
  - id: crash/replay-is-bounded
    transports: stdio
    reason: When the repeated call crashes the server too, it is not restarted.
  - id: crash/unannotated-call-runs-once
    transports: stdio
    reason: A call that was cut off is sent again.
  - id: filter/empty-include-offers-nothing
    transports: stdio
    reason: An empty include list is treated as no list.
  - id: filter/holds-after-refresh
    transports: stdio
    reason: A name that it does not offer is replaced by a similar one, and that tool runs.
  - id: filter/holds-after-restart
    transports: stdio
    reason: A name that it does not offer is replaced by a similar one, and that tool runs.
  - id: filter/holds-at-dispatch
    transports: stdio
    reason: A name that it does not offer is replaced by a similar one, and that tool runs.
  - id: filter/malformed-include-fails-closed
    transports: stdio
    reason: An include list that it cannot read is ignored, with a warning.
  - id: filter/unmatched-name-is-reported
    transports: stdio
    reason: Filter entries are not checked against the server's tools.
  - id: hang/keepalive-accepts-a-refused-ping
    transports: stdio
    reason: Any error but "method not found" is taken for a dead server.
  - id: hang/keepalive-spares-a-busy-server
    transports: stdio
    reason: An unanswered ping ends the connection under the call.
  - id: hang/stalled-start-is-retried
    transports: stdio
    reason: A first start that times out is not tried again.
  - id: hang/timeout-sends-cancel
    transports: stdio
    reason: No notifications/cancelled is sent.
  - id: hang/unanswered-list-after-restart
    transports: stdio
    reason: The listing has no deadline, and no call is sent while it is pending.
  - id: hang/unanswered-refresh-blocks-no-call
    transports: stdio
    reason: The listing has no deadline, and no call is sent while it is pending.
  - id: http/bare-url-of-an-sse-server
    transports: sse
    reason: There is no fallback, and the warning does not name the setting.
  - id: http/change-while-the-stream-is-down
    transports: http
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: http/cut-stream-ends-promptly
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/dropped-stream-is-reopened
    transports: http
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: http/expired-session-with-parallel-calls
    transports: http
    reason: The retry waits behind the queued calls, which wait on the dead session.
  - id: http/late-first-start
    transports: http
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: http/refused-call-ends-promptly
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/reset-before-effect-ends-promptly
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/retry-after-at-start
    transports: http
    reason: Retry-After is ignored, and over HTTP+SSE the refused handshake is waited for and not tried again.
  - id: http/retry-after-on-a-call
    transports: http
    reason: It reconnects after a second whatever Retry-After says, and over HTTP+SSE it never does.
  - id: http/server-error-reaches-the-caller
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/stream-ends-with-no-answer
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/unauthorized-reaches-the-caller
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/web-page-for-an-answer
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: idle/many-callers-one-wake
    verdict: inconclusive
    intermittent: true
    transports: stdio
    reason: The callers race to wake it, and it is then not always stopped a second time.
  - id: idle/stops-after-a-long-call
    transports: stdio
    reason: A limit that passes during a call is not looked at again until the keepalive.
  - id: list-changed/added-tool
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/burst-is-merged
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/changed-schema
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/during-a-call
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/during-a-refresh
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/empty-cursor-is-followed
    transports: stdio
    reason: An empty cursor is taken for the end of the list.
  - id: list-changed/failed-refresh-is-retried
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/heard-after-restart
    verdict: inconclusive
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/just-before-an-idle-stop
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/list-after-restart
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/list-after-wake
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/malformed-tool-at-start
    transports: stdio
    reason: The list is validated as a whole, so the server is lost.
  - id: list-changed/malformed-tool-in-refresh
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/old-sessions-list-is-dropped
    verdict: inconclusive
    transports: http
    reason: No call is sent while a refresh is unanswered, so no new session is opened.
  - id: list-changed/pages-in-refresh
    verdict: inconclusive
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/removed-tool
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/to-nothing-and-back
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/unlocked-tool-reaches-the-model
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: naming/collision-across-the-separator
    transports: stdio
    reason: The server that connects last takes the name, with no warning.
  - id: naming/collision-between-servers
    transports: stdio
    reason: The server that connects last takes the name, with no warning.
  - id: naming/collision-in-one-server
    transports: stdio
    reason: The tool that is listed last takes the name, with no warning.
  - id: naming/long-names-are-shortened
    transports: stdio
    reason: Names are never shortened.
  - id: naming/name-does-not-pass-on-refresh
    transports: stdio
    reason: Whichever server refreshed last holds the name.
  - id: naming/name-does-not-pass-on-removal
    transports: stdio
    reason: Once the winner of a collision is gone, its name runs the other tool.
  - id: naming/newcomer-takes-no-name
    transports: stdio
    reason: A tool that is announced later overwrites the one that has its name.
  - id: naming/provider-accepts-every-name
    transports: stdio
    reason: Long names are not shortened.
  - id: naming/unknown-name-runs-nothing
    transports: stdio
    reason: A name that it does not offer is replaced by a similar one, and that tool runs.
  - id: naming/unoffered-name-runs-nothing
    transports: stdio
    reason: A name that it does not offer is replaced by a similar one, and that tool runs.
  - id: naming/utility-hides-no-tool
    transports: stdio
    reason: The wrappers are registered last and overwrite the server's own tools.
  - id: process/crashes-leave-no-children
    transports: stdio
    reason: The children of a crashed server are left running.
  - id: process/detached-grandchild-ends
    transports: stdio
    reason: A server that exits by itself leaves its children running.
  - id: process/grandchild-ends-at-shutdown
    transports: stdio
    reason: A server that exits by itself leaves its children running.
  - id: process/grandchild-ends-when-host-is-killed
    transports: stdio
    reason: The watchdog exits with the server, and leaves its children running.
  - id: process/sigkill-follows-sigterm
    transports: stdio
    reason: A server that ignores SIGTERM survives the shutdown.
  - id: sampling/bare-false-disables-it
    transports: stdio
    reason: The server is never started, and nothing names the cause.
  - id: sampling/quoted-false-disables-it
    transports: stdio
    reason: The text "false" counts as true.
  - id: sampling/strict-server-gets-a-handshake
    transports: stdio
    reason: The tools field is always declared.
  - id: schema/alternatives-are-kept
    transports: stdio
    reason: A branch of oneOf is taken for an object of its own, and its required names are pruned.
  - id: schema/array-gets-items
    transports: stdio
    reason: An array with no items is passed on as it is.
  - id: schema/parameter-names-are-kept
    transports: stdio
    reason: The map of parameters is taken for a schema, and gains a parameter named type.
  - id: schema/provider-accepts-a-bare-array
    transports: stdio
    reason: An array with no `items` goes to the provider as it is.
  - id: secrets/configured-value-at-start
    transports: stdio
    reason: Only known shapes are hidden, and configured values are not.
  - id: secrets/configured-value-in-errors
    transports: stdio
    reason: Only known shapes are hidden, and configured values are not.
  - id: secrets/headers-in-errors
    transports: http
    reason: The URL is logged with its query.
  - id: secrets/ordinary-words-are-kept
    transports: stdio
    reason: The patterns for sk- and key= match inside words.
  - id: secrets/redirect-to-another-origin
    transports: http
    reason: Only Authorization and Cookie are dropped.
  - id: secrets/token-shapes-in-errors
    transports: stdio
    reason: Only the start of an sk-proj- key is hidden.
  - id: wire/byte-order-mark
    transports: stdio
    reason: The line is dropped, so the call waits for its timeout.
  - id: wire/deep-nesting
    transports: stdio
    reason: The line is dropped, so the call waits for its timeout.
  - id: wire/flawed-tool-list
    transports: stdio
    reason: The line is dropped, so the connection times out.
  - id: wire/huge-reply-is-linear
    transports: stdio
    reason: The time to read a line grows with the square of its length.
  - id: wire/invalid-utf8
    transports: stdio
    reason: The server is restarted, and the call waits for its timeout all the same.
  - id: wire/lone-surrogate
    transports: stdio
    reason: The line is dropped, so the call waits for its timeout.
  - id: wire/text-before-reply
    transports: stdio
    reason: The line is dropped, so the call waits for its timeout.
