# Where pydantic-ai-slim 2.82.0 fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: pydantic-ai
profile: spec,resilience
catalogue: 3
known:
  - id: auth/exit-during-a-refresh
    cause: loses-the-sign-in
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: The refresh is abandoned at exit, so the rotated token is never stored.
  - id: auth/invalid-grant
    cause: waits-for-a-sign-in
    intermittent: true
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: In some runs the call waits for a new sign-in until its timeout.
  - id: auth/rotation-with-two-processes
    cause: loses-the-sign-in
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: Both processes use the same refresh token.
  - id: config/unset-variable-in-a-header
    cause: refuses-the-whole-config
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: It names the variable and refuses the whole config, so the other servers are lost too.
  - id: config/unset-variable-is-named
    cause: refuses-the-whole-config
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: It names the variable and refuses the whole config, so the other servers are lost too.
  - id: content/structured-beside-text
    cause: picks-one-form-of-a-result
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The structured content replaces the text.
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
    reason: Death is seen only as the end of stdout, so the call waits for its timeout.
  - id: filter/unmatched-name-is-reported
    cause: silent-about-mistakes
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Filter entries are not checked against the server's tools.
  - id: http/retry-after-at-start
    cause: ignores-retry-after
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A 429 for the probe is taken for an older server, and the next handshake follows at once.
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
    cause: rounds-fractions
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: 1e400 arrives as null.
  - id: isolation/crash-at-start
    cause: one-server-costs-all
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: One server that fails at start-up makes every run raise.
  - id: isolation/endless-pages
    cause: one-server-costs-all
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The listing raises after 250 pages, which costs the agent the tools of every server.
  - id: isolation/hang-at-start
    cause: one-server-costs-all
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: One server that fails at start-up makes every run raise.
  - id: isolation/missing-program
    cause: one-server-costs-all
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: One server that fails at start-up makes every run raise.
  - id: isolation/undeclared-capabilities-are-not-used
    cause: uses-undeclared-capabilities
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A server with no tools capability is asked for its tools.
  - id: list-changed/failed-page-keeps-the-tools
    cause: drops-tools-on-a-failed-listing
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Each run lists the tools, and a listing that fails raises out of it.
  - id: list-changed/failed-refresh-keeps-the-tools
    cause: drops-tools-on-a-failed-listing
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Each run lists the tools, and a listing that fails raises out of it.
  - id: list-changed/malformed-tool-at-start
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The list is validated as a whole, and the exception costs the agent the tools of every server.
  - id: list-changed/malformed-tool-in-refresh
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The list is validated as a whole, and the exception costs the agent the tools of every server.
  - id: naming/dotted-names-are-made-legal
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Names are passed on with their dots.
  - id: naming/long-names-are-shortened
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Names are never shortened.
  - id: process/crashes-leave-no-children
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The children of a crashed server are left running.
  - id: process/detached-grandchild-ends
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A server that exits by itself leaves its children running.
  - id: process/grandchild-ends-at-shutdown
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A server that exits by itself leaves its children running.
  - id: process/grandchild-ends-when-host-is-killed
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A server that exits by itself leaves its children running.
  - id: process/host-killed
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Nothing ends a server that ignores the end of its input once the host is gone.
  - id: process/proxy-settings-are-passed-on
    cause: starves-the-environment
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A server is started without HTTPS_PROXY.
  - id: protocol/modern-host-sends-no-response
    cause: malformed-requests
    transports: stdio
    revisions: 2026-07-28
    other_expansions: true
    reason: A request from the server is answered in 2026-07-28 too.
  - id: protocol/probe-kills-the-server
    cause: fails-to-negotiate
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A server that exits on server/discover is not started again with the older handshake.
  - id: protocol/result-types
    cause: misreads-result-types
    transports: stdio
    revisions: 2026-07-28
    other_expansions: true
    reason: A result of an unknown type is taken for a complete one.
  - id: protocol/slow-modern-server
    cause: no-second-guess
    transports: stdio
    revisions: 2026-07-28
    other_expansions: true
    reason: The probe is given up after 10 s whatever the connect timeout, and the older handshake is refused.
  - id: roots/refused-without-the-capability
    cause: wrong-refusal-code
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: roots/list does not get -32601.
  - id: schema/array-gets-items
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An array with no items is passed on as it is.
  - id: secrets/configured-value-in-errors
    cause: repeats-secrets
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A server's error is passed on as it is, with the configured value in it.
  - id: secrets/token-shapes-in-errors
    cause: repeats-secrets
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A tool's error is passed on as it is.
  - id: tasks/required-tool-is-called-as-a-task
    cause: mishandles-tasks
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A tool that needs a task gets a plain call.
  - id: wire/byte-order-mark
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The message is dropped, so the call waits for its timeout.
  - id: wire/deep-nesting
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The message is dropped, so the call waits for its timeout.
  - id: wire/flawed-tool-list
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The list cannot be decoded, so the server has no tools.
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
    reason: The message is dropped, so the call waits for its timeout.
