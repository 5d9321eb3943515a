# Where the proxy of fastmcp 4.2.10 fails. The reasons are model-labelled, from each run's history.
format: 1
subject: fastmcp
profile: spec,resilience
catalogue: 3
known:
  - id: auth/challenges-of-any-form
    cause: fails-oauth-discovery
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A challenge with spaces around `=` is not read.
  - id: auth/exit-during-a-refresh
    cause: loses-the-sign-in
    reason: The refresh is abandoned at exit, so the rotated token is never stored.
  - id: auth/invalid-grant
    cause: waits-for-a-sign-in
    reason: The call waits for a new sign-in until the connect timeout.
  - id: auth/pkce-must-be-offered
    cause: unsafe-sign-in
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A sign-in begins though the metadata does not offer PKCE.
  - id: auth/rotation-with-two-processes
    cause: loses-the-sign-in
    reason: Both processes use the same refresh token.
  - id: content/unknown-block
    cause: rejects-over-one-flaw
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/child-holds-the-pipe
    cause: waits-for-lost-calls
    reason: Death is seen only as the end of stdout, so the call waits for its timeout.
  - id: filter/holds-after-refresh
    verdict: inconclusive
    revisions: 2026-07-28
    reason: A lone server with a filter gets only the older handshake, so one of 2026-07-28 has no tools.
  - id: filter/holds-after-restart
    verdict: inconclusive
    revisions: 2026-07-28
    reason: A lone server with a filter gets only the older handshake, so one of 2026-07-28 has no tools.
  - id: filter/holds-at-dispatch
    verdict: inconclusive
    revisions: 2026-07-28
    reason: A lone server with a filter gets only the older handshake, so one of 2026-07-28 has no tools.
  - id: filter/unmatched-name-is-reported
    cause: silent-about-mistakes
    revisions: 2025-11-25
    reason: Filter entries are not checked against the server's tools.
  - id: hang/unsent-call-stays-unsent
    cause: ignores-the-timeout
    reason: A call that is queued behind a full pipe never times out.
  - id: http/reset-before-effect-ends-promptly
    transports: sse
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/retry-after-at-start
    cause: ignores-retry-after
    transports: http
    reason: Retry-After is ignored, and the next handshake follows at once.
  - id: http/server-error-reaches-the-caller
    transports: sse
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/unauthorized-reaches-the-caller
    transports: sse
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: integrity/error-data-arrives
    cause: drops-fields
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An error's `data` is dropped.
  - id: integrity/large-numbers-in-arguments
    cause: rounds-fractions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Fractions pass through a double.
  - id: integrity/large-numbers-in-results
    cause: rounds-fractions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Fractions pass through a double.
  - id: integrity/odd-json-is-carried-or-refused
    cause: rounds-fractions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A number too large for a double becomes null.
  - id: isolation/undeclared-capabilities-are-not-used
    cause: uses-undeclared-capabilities
    reason: A server with no tools capability is asked for its tools.
  - id: list-changed/failed-page-keeps-the-tools
    cause: drops-tools-on-a-failed-listing
    reason: No list is kept to fall back on, so one that fails offers none of the server's tools.
  - id: list-changed/failed-refresh-keeps-the-tools
    cause: drops-tools-on-a-failed-listing
    reason: No list is kept to fall back on, so one that fails offers none of the server's tools.
  - id: list-changed/malformed-tool-at-start
    cause: rejects-over-one-flaw
    reason: The list is validated as a whole, so all of the server's tools are lost.
  - id: list-changed/malformed-tool-in-refresh
    cause: rejects-over-one-flaw
    reason: The list is validated as a whole, so all of the server's tools are lost.
  - id: naming/dotted-names-are-made-legal
    cause: provider-refuses
    reason: Names are passed on with their dots.
  - id: naming/long-names-are-shortened
    cause: provider-refuses
    reason: Names are never shortened.
  - id: naming/newcomer-takes-no-name
    cause: name-collisions
    reason: Two tools get one name, and a call of it runs the newcomer.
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
    reason: A server that exits by itself leaves its children running.
  - id: process/host-killed
    cause: leaves-orphans
    reason: Nothing ends a server that ignores the end of its input once the host is gone.
  - id: process/host-terminated
    cause: leaves-servers-running
    reason: It dies of SIGTERM at once, and a server that ignores the end of its input stays.
  - id: process/proxy-settings-are-passed-on
    cause: starves-the-environment
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A server is started without HTTPS_PROXY.
  - id: protocol/both-eras-at-once
    cause: fails-to-negotiate
    reason: One older server makes it use the older handshake with all, so one of 2026-07-28 alone is lost.
  - id: protocol/modern-host-sends-no-response
    cause: malformed-requests
    transports: stdio
    revisions: 2026-07-28
    other_expansions: true
    reason: It answers a modern server's request.
  - id: protocol/probe-kills-the-server
    cause: fails-to-negotiate
    reason: A server that exits on server/discover is not started again with the older handshake.
  - id: protocol/slow-modern-server
    cause: no-second-guess
    reason: The probe is given up after 10 s whatever the connect timeout, and the older handshake is refused.
  - id: roots/refused-without-the-capability
    cause: wrong-refusal-code
    reason: roots/list does not get -32601.
  - id: schema/array-gets-items
    cause: provider-refuses
    reason: An array with no items is passed on as it is.
  - id: schema/wrong-output-is-not-passed-off
    cause: trusts-output-schemas
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A result that breaks its output schema is passed on as a success.
  - id: secrets/configured-value-at-start
    cause: repeats-secrets
    revisions: 2025-11-25
    reason: The log quotes the server's error, with the configured value in it.
  - id: secrets/configured-value-in-errors
    cause: repeats-secrets
    reason: A server's error is logged and passed on as it is, with the configured value in it.
  - id: secrets/token-shapes-in-errors
    cause: repeats-secrets
    reason: A tool's error is passed on as it is.
  - id: tasks/required-tool-is-called-as-a-task
    cause: mishandles-tasks
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A tool that needs a task gets a plain call.
  - id: wire/byte-order-mark
    cause: drops-unreadable-replies
    reason: The message is dropped, so the call waits for its timeout.
  - id: wire/deep-nesting
    cause: drops-unreadable-replies
    transports: [stdio, sse]
    reason: The message is dropped, so the call waits for its timeout.
  - id: wire/flawed-tool-list
    cause: rejects-over-one-flaw
    reason: The list cannot be decoded, so the server has no tools.
  - id: wire/lone-surrogate
    transports: sse
    reason: The message is dropped, so the call waits for its timeout.
  - id: wire/nulls-for-absent-fields
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A null in an optional field costs the whole message.
  - id: wire/text-before-reply
    cause: drops-unreadable-replies
    reason: The message is dropped, so the call waits for its timeout.
