# Where Hermes 0.19.0's own command fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: hermes-cli
profile: spec,resilience
catalogue: 3
known:
  - id: auth/early-expiry
    cause: no-token-refresh
    transports: http
    reason: A 401 starts a new sign-in, and the refresh token is not tried.
  - id: auth/invalid-grant
    cause: hammers-after-refusal
    transports: http
    reason: It keeps asking for a new token after the grant was refused.
  - id: auth/refresh-replies-as-deployed
    cause: rejects-oauth-replies
    reason: One of the forms that deployed token endpoints give a refresh is not read.
  - id: auth/requests-have-a-user-agent
    cause: blocked-by-firewalls
    reason: Its requests for tokens have no User-Agent.
  - id: breaker/covers-utilities
    cause: breaker-differs
    transports: stdio
    reason: The resource and prompt tools never look at the breaker.
  - id: breaker/handshake-does-not-close-it
    cause: breaker-differs
    transports: stdio
    reason: A reconnect sets the count of failures back to zero.
  - id: breaker/protocol-errors-are-answers
    cause: errors-cut-off-a-server
    transports: stdio
    reason: A JSON-RPC error from the server counts as a failure.
  - id: breaker/tool-errors-are-answers
    cause: errors-cut-off-a-server
    transports: stdio
    reason: A result with isError counts as a failure.
  - id: concurrency/crash-ends-every-pending-call
    cause: runs-calls-twice
    transports: stdio
    reason: The call that was running is sent again, and takes effect twice.
  - id: config/default-for-an-unset-variable
    cause: sends-placeholders
    reason: The default in `${NAME:-value}` is not used.
  - id: config/mistyped-key-is-reported
    cause: silent-about-mistakes
    transports: stdio
    reason: Unknown keys are ignored without a word.
  - id: config/quoted-number
    cause: silent-about-mistakes
    transports: stdio
    reason: The call runs, and then fails with a TypeError in the host.
  - id: config/unset-variable-in-a-header
    cause: sends-placeholders
    transports: http
    reason: The placeholder is sent as it is.
  - id: config/unset-variable-is-named
    cause: sends-placeholders
    transports: stdio
    reason: The placeholder is passed on as it is, with no warning.
  - id: content/unknown-block
    cause: rejects-over-one-flaw
    transports: stdio
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/child-holds-the-pipe
    cause: waits-for-lost-calls
    transports: stdio
    reason: Death is seen only as the end of stdout, so the call waits for its timeout.
  - id: crash/idle-restarts
    cause: never-restarts
    transports: stdio
    reason: A crash between calls goes unnoticed until the keepalive, 180 s later.
  - id: crash/input-closed
    cause: keeps-a-broken-process
    transports: stdio
    reason: Calls time out one after another, and the server is not restarted.
  - id: crash/late-first-start
    cause: gives-up-at-start
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: crash/long-outage-recovers
    cause: gives-up-on-a-server
    transports: stdio
    reason: The slow probe connects, but the withdrawn tools are not registered again.
  - id: crash/mid-call-runs-once
    cause: runs-calls-twice
    transports: stdio
    reason: A call that was cut off is sent again, even to a destructive tool.
  - id: crash/output-closed
    cause: keeps-a-broken-process
    transports: stdio
    reason: Its watchdog process keeps the pipe open, so the call waits for its timeout.
  - id: crash/unannotated-call-runs-once
    cause: runs-calls-twice
    transports: stdio
    reason: A call that was cut off is sent again.
  - id: filter/empty-include-offers-nothing
    cause: exposes-filtered-tools
    transports: stdio
    reason: An empty include list is treated as no list.
  - id: filter/holds-after-refresh
    cause: runs-another-tool
    transports: stdio
    reason: A name that it does not offer is replaced by a similar one, and that tool runs.
  - id: filter/holds-after-restart
    cause: runs-another-tool
    transports: stdio
    reason: A name that it does not offer is replaced by a similar one, and that tool runs.
  - id: filter/holds-at-dispatch
    cause: runs-another-tool
    transports: stdio
    reason: A name that it does not offer is replaced by a similar one, and that tool runs.
  - id: filter/malformed-include-fails-closed
    cause: exposes-filtered-tools
    transports: stdio
    reason: An include list that it cannot read is ignored, with a warning.
  - id: filter/unmatched-name-is-reported
    cause: silent-about-mistakes
    transports: stdio
    reason: Filter entries are not checked against the server's tools.
  - id: hang/keepalive-accepts-a-refused-ping
    cause: keepalive-misjudges
    transports: stdio
    reason: Any error but "method not found" is taken for a dead server.
  - id: hang/keepalive-spares-a-busy-server
    cause: cuts-calls-short
    transports: stdio
    reason: An unanswered ping ends the connection under the call.
  - id: hang/stalled-start-is-retried
    cause: gives-up-at-start
    transports: stdio
    reason: A first start that times out is not tried again.
  - id: hang/timeout-sends-cancel
    cause: no-cancellation
    transports: stdio
    reason: No notifications/cancelled is sent.
  - id: hang/unanswered-list-after-restart
    cause: ignores-the-connect-timeout
    transports: stdio
    reason: The listing has no deadline, and no call is sent while it is pending.
  - id: http/cut-stream-ends-promptly
    cause: waits-for-lost-calls
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/error-body-reaches-the-caller
    cause: hides-protocol-errors
    reason: The text of an HTTP error does not reach the caller.
  - id: http/expired-session-with-parallel-calls
    cause: fails-calls-on-expiry
    transports: http
    reason: The retry waits behind the queued calls, which wait on the dead session.
  - id: http/late-first-start
    cause: gives-up-at-start
    transports: http
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: http/refused-call-ends-promptly
    cause: waits-for-lost-calls
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/reset-before-effect-ends-promptly
    cause: waits-for-lost-calls
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/retry-after-at-start
    cause: ignores-retry-after
    transports: http
    reason: Retry-After is ignored, and over HTTP+SSE the refused handshake is waited for and not tried again.
  - id: http/retry-after-on-a-call
    cause: ignores-retry-after
    transports: http
    reason: It reconnects after a second whatever Retry-After says, and over HTTP+SSE it never does.
  - id: http/server-error-reaches-the-caller
    cause: waits-for-lost-calls
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/stream-ends-with-no-answer
    cause: waits-for-lost-calls
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/unauthorized-reaches-the-caller
    cause: waits-for-lost-calls
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/web-page-for-an-answer
    cause: waits-for-lost-calls
    transports: http
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/words-in-a-refusal-repeat-nothing
    cause: trusts-any-404
    reason: A call is sent again after any 404, even one that follows its effect.
  - id: idle/many-callers-one-wake
    verdict: inconclusive
    intermittent: true
    transports: stdio
    reason: The callers race to wake it, and it is then not always stopped a second time.
  - id: idle/stops-after-a-long-call
    cause: idle-stop-misfires
    transports: stdio
    reason: A limit that passes during a call is not looked at again until the keepalive.
  - id: integrity/arguments-arrive
    cause: alters-arguments
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The string "null" becomes null where the schema allows both.
  - id: integrity/large-numbers-in-arguments
    cause: rounds-fractions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Numbers pass through a double.
  - id: integrity/large-numbers-in-results
    cause: rounds-fractions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Numbers pass through a double.
  - id: integrity/odd-json-is-carried-or-refused
    cause: hangs
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A call with such an argument never ends.
  - id: list-changed/added-tool
    cause: ignores-list-changes
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/changed-schema
    cause: ignores-list-changes
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/empty-cursor-is-followed
    cause: reads-one-page
    transports: stdio
    reason: An empty cursor is taken for the end of the list.
  - id: list-changed/list-after-restart
    cause: ignores-list-changes
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/list-after-wake
    cause: ignores-list-changes
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/malformed-tool-at-start
    cause: rejects-over-one-flaw
    transports: stdio
    reason: The list is validated as a whole, so the server is lost.
  - id: list-changed/removed-tool
    cause: ignores-list-changes
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: list-changed/unlocked-tool-reaches-the-model
    cause: ignores-list-changes
    transports: stdio
    reason: What the model is offered is fixed for the whole prompt, whatever Hermes lists meanwhile.
  - id: naming/collision-across-the-separator
    cause: name-collisions
    transports: stdio
    reason: The server that connects last takes the name, with no warning.
  - id: naming/collision-between-servers
    cause: name-collisions
    transports: stdio
    reason: The server that connects last takes the name, with no warning.
  - id: naming/collision-in-one-server
    cause: name-collisions
    transports: stdio
    reason: The tool that is listed last takes the name, with no warning.
  - id: naming/long-names-are-shortened
    cause: provider-refuses
    transports: stdio
    reason: Names are never shortened.
  - id: naming/name-does-not-pass-on-refresh
    cause: runs-another-tool
    transports: stdio
    reason: Whichever server refreshed last holds the name.
  - id: naming/name-does-not-pass-on-removal
    cause: runs-another-tool
    transports: stdio
    reason: Once the winner of a collision is gone, its name runs the other tool.
  - id: naming/newcomer-takes-no-name
    cause: runs-another-tool
    transports: stdio
    reason: A tool that is announced later overwrites the one that has its name.
  - id: naming/provider-accepts-every-name
    cause: provider-refuses
    transports: stdio
    reason: Long names are not shortened.
  - id: naming/unknown-name-runs-nothing
    cause: runs-another-tool
    transports: stdio
    reason: A name that it does not offer is replaced by a similar one, and that tool runs.
  - id: naming/unoffered-name-runs-nothing
    cause: runs-another-tool
    transports: stdio
    reason: A name that it does not offer is replaced by a similar one, and that tool runs.
  - id: naming/utility-hides-no-tool
    cause: name-collisions
    transports: stdio
    reason: The wrappers are registered last and overwrite the server's own tools.
  - id: process/crashes-leave-no-children
    cause: leaves-orphans
    transports: stdio
    reason: The children of a crashed server are left running.
  - id: process/detached-grandchild-ends
    cause: leaves-orphans
    transports: stdio
    reason: A server that exits by itself leaves its children running.
  - id: process/grandchild-ends-at-shutdown
    cause: leaves-orphans
    transports: stdio
    reason: A server that exits by itself leaves its children running.
  - id: process/grandchild-ends-when-host-is-killed
    cause: leaves-orphans
    transports: stdio
    reason: The watchdog exits with the server, and leaves its children running.
  - id: process/proxy-settings-are-passed-on
    cause: starves-the-environment
    reason: A server is started without HTTPS_PROXY.
  - id: process/sigkill-follows-sigterm
    cause: leaves-servers-running
    transports: stdio
    reason: A server that ignores SIGTERM survives the shutdown.
  - id: protocol/errors-are-taken-at-their-code
    cause: runs-calls-twice
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An error whose text speaks of a lost session has its call sent again.
  - id: requests/unknown-method-is-refused
    cause: wrong-refusal-code
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The code is -32602.
  - id: roots/refused-without-the-capability
    cause: wrong-refusal-code
    reason: roots/list does not get -32601.
  - id: sampling/cancelled-request-gets-no-answer
    cause: mishandles-requests
    reason: A cancelled request is answered all the same.
  - id: sampling/each-request-stands-alone
    cause: alters-sampling
    reason: The model is asked with no limit on tokens.
  - id: sampling/parameters-reach-the-model
    cause: drops-sampling-parameters
    reason: Stop sequences do not reach the model.
  - id: sampling/quoted-false-disables-it
    cause: ignores-sampling-limits
    transports: stdio
    reason: The text "false" counts as true.
  - id: sampling/strict-server-gets-a-handshake
    cause: fails-to-negotiate
    transports: stdio
    reason: The tools field is always declared.
  - id: sampling/tool-choice-is-heeded
    cause: alters-sampling
    reason: The model is offered tools though the choice is `none`.
  - id: schema/alternatives-are-kept
    cause: spoils-schemas
    transports: stdio
    reason: A branch of oneOf is taken for an object of its own, and its required names are pruned.
  - id: schema/array-gets-items
    cause: provider-refuses
    transports: stdio
    reason: An array with no items is passed on as it is.
  - id: schema/parameter-names-are-kept
    cause: spoils-schemas
    transports: stdio
    reason: The map of parameters is taken for a schema, and gains a parameter named type.
  - id: schema/provider-accepts-a-bare-array
    cause: provider-refuses
    transports: stdio
    reason: An array with no `items` goes to the provider as it is.
  - id: secrets/configured-value-at-start
    cause: repeats-secrets
    transports: stdio
    reason: Only known shapes are hidden, and configured values are not.
  - id: secrets/configured-value-in-errors
    cause: repeats-secrets
    transports: stdio
    reason: Only known shapes are hidden, and configured values are not.
  - id: secrets/headers-in-errors
    cause: repeats-secrets
    transports: http
    reason: The URL is logged with its query.
  - id: secrets/ordinary-words-are-kept
    cause: redacts-too-much
    transports: stdio
    reason: The patterns for sk- and key= match inside words.
  - id: secrets/redirect-to-another-origin
    cause: leaks-credentials
    transports: http
    reason: Only Authorization and Cookie are dropped.
  - id: secrets/token-shapes-in-errors
    cause: repeats-secrets
    transports: stdio
    reason: Only the start of an sk-proj- key is hidden.
  - id: tasks/required-tool-is-called-as-a-task
    cause: mishandles-tasks
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A tool that needs a task gets a plain call.
  - id: tasks/undeclared-task-field-is-ignored
    cause: misdeclares-capabilities
    reason: A sampling request with `task` is not served.
  - id: wire/byte-order-mark
    cause: drops-unreadable-replies
    transports: stdio
    reason: The line is dropped, so the call waits for its timeout.
  - id: wire/deep-nesting
    cause: drops-unreadable-replies
    transports: stdio
    reason: The line is dropped, so the call waits for its timeout.
  - id: wire/flawed-tool-list
    cause: rejects-over-one-flaw
    transports: stdio
    reason: The line is dropped, so the connection times out.
  - id: wire/huge-reply-is-linear
    cause: drops-unreadable-replies
    transports: stdio
    reason: The time to read a line grows with the square of its length.
  - id: wire/invalid-utf8
    cause: drops-unreadable-replies
    transports: stdio
    reason: The server is restarted, and the call waits for its timeout all the same.
  - id: wire/lone-surrogate
    cause: drops-unreadable-replies
    transports: stdio
    reason: The line is dropped, so the call waits for its timeout.
  - id: wire/nulls-for-absent-fields
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A null in an optional field costs the whole message.
  - id: wire/text-before-reply
    cause: drops-unreadable-replies
    transports: stdio
    reason: The line is dropped, so the call waits for its timeout.
