# Where hermes-agent 0.19.0 fails. The reasons are model-labelled, from each run's history.
format: 1
subject: hermes
catalogue: 3
known:
  - id: auth/early-expiry
    cause: no-token-refresh
    reason: A 401 starts a new sign-in, and the refresh token is not tried.
  - id: auth/invalid-grant
    cause: hammers-after-refusal
    reason: It keeps asking for a new token after the grant was refused.
  - id: auth/refresh-replies-as-deployed
    cause: rejects-oauth-replies
    reason: One of the forms that deployed token endpoints give a refresh is not read.
  - id: auth/refresh-token-is-kept
    cause: loses-the-sign-in
    reason: A refresh with no new refresh token erases the old one.
  - id: auth/requests-have-a-user-agent
    cause: blocked-by-firewalls
    reason: Its requests for tokens have no User-Agent.
  - id: auth/rotation-with-two-processes
    cause: loses-the-sign-in
    reason: Both processes use the same refresh token.
  - id: breaker/covers-utilities
    cause: breaker-differs
    reason: The resource and prompt tools never look at the breaker.
  - id: breaker/handshake-does-not-close-it
    cause: breaker-differs
    reason: A reconnect sets the count of failures back to zero.
  - id: breaker/one-probe-at-a-time
    cause: breaker-differs
    reason: After the cooldown every caller is let through.
  - id: breaker/protocol-errors-are-answers
    cause: errors-cut-off-a-server
    reason: A JSON-RPC error from the server counts as a failure.
  - id: breaker/queueing-is-no-failure
    cause: errors-cut-off-a-server
    reason: Calls that time out while waiting for their turn count as failures.
  - id: breaker/shortened-turn-is-no-failure
    cause: errors-cut-off-a-server
    reason: Calls that lost most of their time in the queue count as failures.
  - id: breaker/tool-errors-are-answers
    cause: errors-cut-off-a-server
    reason: A result with isError counts as a failure.
  - id: concurrency/crash-ends-every-pending-call
    cause: runs-calls-twice
    reason: The call that was running is sent again, and takes effect twice.
  - id: concurrency/parallel-when-allowed
    reason: Calls to one server run one at a time, whatever the flag says.
  - id: concurrency/queue-survives-a-crash
    cause: ignores-call-order
    reason: Queued calls fail with ClosedResourceError and are not sent to the new process.
  - id: config/default-for-an-unset-variable
    cause: sends-placeholders
    reason: The default in `${NAME:-value}` is not used.
  - id: config/mistyped-key-is-reported
    cause: silent-about-mistakes
    reason: Unknown keys are ignored without a word.
  - id: config/quoted-number
    cause: silent-about-mistakes
    reason: The call runs, and then fails with a TypeError in the host.
  - id: config/reload-spares-unchanged-servers
    cause: reload-disturbs
    reason: A reload stops and starts every server.
  - id: config/unset-variable-in-a-header
    cause: sends-placeholders
    reason: The placeholder is sent as it is.
  - id: config/unset-variable-is-named
    cause: sends-placeholders
    reason: The placeholder is passed on as it is, with no warning.
  - id: content/unknown-block
    cause: rejects-over-one-flaw
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/child-holds-the-pipe
    cause: waits-for-lost-calls
    reason: Death is seen only as the end of stdout, so the call waits for its timeout.
  - id: crash/during-discovery-retries
    transports: http
    reason: A cut tools/list is waited for until the connect timeout, and is not tried again.
  - id: crash/idle-restarts
    cause: never-restarts
    transports: [stdio, sse]
    reason: A crash between calls goes unnoticed until the keepalive, 180 s later.
  - id: crash/input-closed
    cause: keeps-a-broken-process
    reason: Calls time out one after another, and the server is not restarted.
  - id: crash/late-first-start
    cause: gives-up-at-start
    reason: The slow probe connects and lists the tools, but registers none.
  - id: crash/long-outage-recovers
    cause: gives-up-on-a-server
    reason: The slow probe connects, but the withdrawn tools are not registered again.
  - id: crash/mid-call-runs-once
    cause: runs-calls-twice
    transports: [stdio, sse]
    reason: A call that was cut off is sent again, even to a destructive tool.
  - id: crash/output-closed
    cause: keeps-a-broken-process
    reason: Its watchdog process keeps the pipe open, so the call waits for its timeout.
  - id: crash/pending-call-fails-promptly
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: crash/unannotated-call-runs-once
    cause: runs-calls-twice
    reason: A call that was cut off is sent again.
  - id: filter/empty-include-offers-nothing
    cause: exposes-filtered-tools
    reason: An empty include list is treated as no list.
  - id: filter/malformed-include-fails-closed
    cause: exposes-filtered-tools
    reason: An include list that it cannot read is ignored, with a warning.
  - id: filter/unmatched-name-is-reported
    cause: silent-about-mistakes
    reason: Filter entries are not checked against the server's tools.
  - id: hang/keepalive-accepts-a-refused-ping
    cause: keepalive-misjudges
    reason: Any error but "method not found" is taken for a dead server.
  - id: hang/keepalive-spares-a-busy-server
    cause: cuts-calls-short
    reason: An unanswered ping ends the connection under the call.
  - id: hang/slow-start-within-its-timeout
    cause: ignores-the-connect-timeout
    reason: Discovery is abandoned after 120 s, whatever the connect timeout.
  - id: hang/stalled-start-is-retried
    cause: gives-up-at-start
    reason: A first start that times out is not tried again.
  - id: hang/timeout-sends-cancel
    cause: no-cancellation
    reason: No notifications/cancelled is sent.
  - id: hang/unanswered-list-after-restart
    cause: ignores-the-connect-timeout
    reason: The listing has no deadline, and no call is sent while it is pending.
  - id: hang/unanswered-refresh-blocks-no-call
    cause: gives-up-after-one-fault
    reason: The listing has no deadline, and no call is sent while it is pending.
  - id: http/change-while-the-stream-is-down
    cause: misses-a-change
    reason: The tools are not listed again after the stream was lost.
  - id: http/client-certificate
    reason: With a path in ssl_verify, httpx leaves the client certificate out.
  - id: http/cut-stream-ends-promptly
    cause: waits-for-lost-calls
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/dropped-stream-is-reopened
    cause: misses-a-change
    reason: The GET stream is reopened only once, and the loss of an HTTP+SSE stream goes unnoticed.
  - id: http/endless-404-is-bounded
    transports: sse
    reason: After one failed POST the HTTP+SSE client sends nothing more, and does not reconnect.
  - id: http/error-body-reaches-the-caller
    cause: hides-protocol-errors
    reason: The text of an HTTP error does not reach the caller.
  - id: http/expired-session-costs-no-call
    cause: fails-calls-on-expiry
    reason: The retry waits behind the queued calls, which wait on the dead session.
  - id: http/expired-session-with-parallel-calls
    cause: fails-calls-on-expiry
    reason: The retry waits behind the queued calls, which wait on the dead session.
  - id: http/late-first-start
    cause: gives-up-at-start
    reason: A server that failed at start-up never gets its tools in.
  - id: http/long-outage-recovers
    transports: sse
    reason: The tools are withdrawn and do not return.
  - id: http/refused-call-ends-promptly
    cause: waits-for-lost-calls
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/reset-before-effect-ends-promptly
    cause: waits-for-lost-calls
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/retry-after-at-start
    cause: ignores-retry-after
    reason: Retry-After is ignored, and over HTTP+SSE the refused handshake is waited for and not tried again.
  - id: http/retry-after-on-a-call
    cause: ignores-retry-after
    reason: It reconnects after a second whatever Retry-After says, and over HTTP+SSE it never does.
  - id: http/server-error-reaches-the-caller
    cause: waits-for-lost-calls
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/stream-ends-with-no-answer
    cause: waits-for-lost-calls
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/unauthorized-reaches-the-caller
    cause: waits-for-lost-calls
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/unavailable-at-start-is-retried
    transports: sse
    reason: The refused handshake is waited for until the connect timeout, and is not tried again.
  - id: http/web-page-for-an-answer
    cause: waits-for-lost-calls
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/words-in-a-refusal-repeat-nothing
    cause: trusts-any-404
    reason: A call is sent again after any 404, even one that follows its effect.
  - id: idle/many-callers-one-wake
    intermittent: true
    reason: The callers race to wake it, and a late one has the new process torn down under a call.
  - id: idle/stops-after-a-long-call
    cause: idle-stop-misfires
    reason: A limit that passes during a call is not looked at again until the keepalive.
  - id: integrity/large-numbers-in-arguments
    cause: rounds-fractions
    reason: Numbers pass through a double.
  - id: integrity/large-numbers-in-results
    cause: rounds-fractions
    reason: Numbers pass through a double.
  - id: integrity/odd-json-is-carried-or-refused
    cause: hangs
    reason: A call with such an argument never ends.
  - id: list-changed/burst-is-merged
    cause: naive-refresh
    reason: Each notification leads to a listing of its own.
  - id: list-changed/empty-cursor-is-followed
    cause: reads-one-page
    reason: An empty cursor is taken for the end of the list.
  - id: list-changed/failed-refresh-is-retried
    cause: naive-refresh
    reason: The failure is logged and the refresh is dropped.
  - id: list-changed/list-after-restart
    cause: ignores-list-changes
    reason: The new list is fetched, but the registry keeps the old one.
  - id: list-changed/list-after-wake
    cause: ignores-list-changes
    reason: The new list is fetched, but the registry keeps the old one.
  - id: list-changed/malformed-tool-at-start
    cause: rejects-over-one-flaw
    reason: The list is validated as a whole, so the server is lost.
  - id: list-changed/malformed-tool-in-refresh
    cause: rejects-over-one-flaw
    reason: The list is validated as a whole, so the refresh is lost.
  - id: list-changed/old-sessions-list-is-dropped
    verdict: inconclusive
    reason: No call is sent while a refresh is unanswered, so no new session is opened.
  - id: naming/collision-across-the-separator
    cause: name-collisions
    reason: The server that connects last takes the name, with no warning.
  - id: naming/collision-between-servers
    cause: name-collisions
    reason: The server that connects last takes the name, with no warning.
  - id: naming/collision-in-one-server
    cause: name-collisions
    reason: The tool that is listed last takes the name, with no warning.
  - id: naming/long-names-are-shortened
    cause: provider-refuses
    reason: Names are never shortened.
  - id: naming/name-does-not-pass-on-refresh
    cause: name-collisions
    reason: Whichever server refreshed last holds the name.
  - id: naming/name-does-not-pass-on-removal
    cause: name-collisions
    reason: Once the winner of a collision is gone, its name runs the other tool.
  - id: naming/newcomer-takes-no-name
    cause: name-collisions
    reason: A tool that is announced later overwrites the one that has its name.
  - id: naming/utility-hides-no-tool
    cause: name-collisions
    reason: The wrappers are registered last and overwrite the server's own tools.
  - id: process/crashes-leave-no-children
    cause: leaves-orphans
    reason: The children of a crashed server are left running.
  - id: process/detached-grandchild-ends
    cause: leaves-orphans
    reason: A server that exits by itself leaves its children running.
  - id: process/grandchild-ends-at-shutdown
    cause: leaves-orphans
    reason: A server that exits by itself leaves its children running.
  - id: process/grandchild-ends-when-host-is-killed
    cause: leaves-orphans
    reason: The watchdog exits with the server, and leaves its children running.
  - id: process/proxy-settings-are-passed-on
    cause: starves-the-environment
    reason: A server is started without HTTPS_PROXY.
  - id: process/sigkill-follows-sigterm
    cause: leaves-servers-running
    reason: A server that ignores SIGTERM survives the shutdown.
  - id: protocol/errors-are-taken-at-their-code
    cause: runs-calls-twice
    reason: An error whose text speaks of a lost session has its call sent again.
  - id: requests/unknown-method-is-refused
    cause: wrong-refusal-code
    reason: The code is -32602.
  - id: roots/refused-without-the-capability
    cause: wrong-refusal-code
    reason: roots/list does not get -32601.
  - id: sampling/bare-false-disables-it
    cause: silent-about-mistakes
    reason: The server is never started, and nothing names the cause.
  - id: sampling/cancelled-request-gets-no-answer
    cause: mishandles-requests
    reason: A cancelled request is answered all the same.
  - id: sampling/each-request-stands-alone
    cause: alters-sampling
    reason: The model is asked with no limit on tokens.
  - id: sampling/only-allowed-models
    reason: The default model is not checked against the list.
  - id: sampling/parameters-reach-the-model
    cause: drops-sampling-parameters
    reason: Stop sequences do not reach the model.
  - id: sampling/quoted-false-disables-it
    cause: ignores-sampling-limits
    reason: The text "false" counts as true.
  - id: sampling/strict-server-gets-a-handshake
    cause: fails-to-negotiate
    reason: The tools field is always declared.
  - id: sampling/tokens-are-capped
    reason: No limit at all is sent to a custom endpoint.
  - id: sampling/tool-choice-is-heeded
    cause: alters-sampling
    reason: The model is offered tools though the choice is `none`.
  - id: schema/alternatives-are-kept
    cause: spoils-schemas
    reason: A branch of oneOf is taken for an object of its own, and its required names are pruned.
  - id: schema/array-gets-items
    cause: provider-refuses
    reason: An array with no items is passed on as it is.
  - id: schema/parameter-names-are-kept
    cause: spoils-schemas
    reason: The map of parameters is taken for a schema, and gains a parameter named type.
  - id: secrets/configured-value-at-start
    cause: repeats-secrets
    reason: Only known shapes are hidden, and configured values are not.
  - id: secrets/configured-value-in-errors
    cause: repeats-secrets
    reason: Only known shapes are hidden, and configured values are not.
  - id: secrets/headers-in-errors
    cause: repeats-secrets
    transports: http
    reason: The URL is logged with its query.
  - id: secrets/ordinary-words-are-kept
    cause: redacts-too-much
    reason: The patterns for sk- and key= match inside words.
  - id: secrets/redirect-to-another-origin
    cause: leaks-credentials
    reason: Only Authorization and Cookie are dropped.
  - id: secrets/token-shapes-in-errors
    cause: repeats-secrets
    reason: Only the start of an sk-proj- key is hidden.
  - id: tasks/required-tool-is-called-as-a-task
    cause: mishandles-tasks
    reason: A tool that needs a task gets a plain call.
  - id: tasks/undeclared-task-field-is-ignored
    cause: misdeclares-capabilities
    reason: A sampling request with `task` is not served.
  - id: wire/byte-order-mark
    cause: drops-unreadable-replies
    reason: The line is dropped, so the call waits for its timeout.
  - id: wire/deep-nesting
    cause: drops-unreadable-replies
    reason: The line is dropped, so the call waits for its timeout.
  - id: wire/flawed-tool-list
    cause: rejects-over-one-flaw
    reason: The line is dropped, so the connection times out.
  - id: wire/huge-reply-is-linear
    cause: drops-unreadable-replies
    reason: The time to read a line grows with the square of its length.
  - id: wire/invalid-utf8
    cause: drops-unreadable-replies
    transports: stdio
    reason: The server is restarted, and the call waits for its timeout all the same.
  - id: wire/lone-surrogate
    cause: drops-unreadable-replies
    reason: The line is dropped, so the call waits for its timeout.
  - id: wire/nulls-for-absent-fields
    cause: rejects-over-one-flaw
    reason: A null in an optional field costs the whole message.
  - id: wire/text-before-reply
    cause: drops-unreadable-replies
    reason: The line is dropped, so the call waits for its timeout.
