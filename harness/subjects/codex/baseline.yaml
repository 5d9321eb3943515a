# Where Codex 0.177.3 fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: codex
profile: spec,resilience
catalogue: 3
known:
  - id: auth/challenges-of-any-form
    cause: fails-oauth-discovery
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A challenge with spaces around `=` is not read.
  - id: auth/client-authenticates-as-registered
    cause: wrong-client
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A client that is registered for Basic authentication gets no token.
  - id: auth/pkce-must-be-offered
    cause: unsafe-sign-in
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A sign-in begins though the metadata does not offer PKCE.
  - id: auth/refresh-replies-as-deployed
    cause: rejects-oauth-replies
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: One of the forms that deployed token endpoints give a refresh is not read.
  - id: auth/step-up
    cause: wrong-scopes
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: The scope that a 403 names is never asked for.
  - id: auth/token-replies-as-deployed
    cause: rejects-oauth-replies
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A token reply whose `expires_in` is a text is not read.
  - id: auth/tokens-stay-out-of-errors
    cause: repeats-secrets
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: content/embedded-blob
    cause: drops-content
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The block reaches the model only as JSON text, with its bytes in base64.
  - id: content/structured-beside-text
    cause: picks-one-form-of-a-result
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The text is dropped when there is structured content.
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
    reason: A dead server is never restarted.
  - id: crash/mid-call-restarts
    cause: never-restarts
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A dead server is never restarted.
  - id: filter/unmatched-name-is-reported
    cause: silent-about-mistakes
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A filter name that matches no tool draws no warning.
  - id: hang/unsent-call-stays-unsent
    cause: sends-abandoned-calls
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A call that timed out in the write queue is still sent, and runs.
  - id: http/cookies-are-returned
    cause: rejects-web-infrastructure
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: Cookies are not kept.
  - id: http/events-in-every-form
    cause: rejects-sound-servers
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A stream with comments and an unknown field closes the transport.
  - id: http/late-first-start
    cause: gives-up-at-start
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: A server that fails at start-up is not tried again.
  - id: http/retry-after-at-start
    cause: ignores-retry-after
    transports: http
    revisions: 2025-11-25
    other_expansions: true
    reason: It tries again after 250 ms, whatever Retry-After says.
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
  - id: isolation/missing-program
    cause: silent-about-mistakes
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: At its default log level it says nothing about the server.
  - id: isolation/undeclared-capabilities-are-not-used
    cause: uses-undeclared-capabilities
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: It sends tools/list to a server that declares no tools.
  - id: list-changed/added-tool
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/changed-schema
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/malformed-tool-at-start
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: One malformed tool costs the whole list.
  - id: list-changed/removed-tool
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: It ignores list_changed, and never lists again.
  - id: list-changed/unlocked-tool-reaches-the-model
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: It ignores list_changed, and never lists again.
  - id: process/detached-grandchild-ends
    cause: leaves-orphans
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A child that has left the server's process group is left running.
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
  - id: process/proxy-settings-are-passed-on
    cause: starves-the-environment
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A server is started without HTTPS_PROXY.
  - id: process/stdin-is-closed-first
    cause: skips-the-orderly-shutdown
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: It sends SIGTERM without first closing stdin.
  - id: protocol/modern-host-sends-no-response
    cause: malformed-requests
    transports: stdio
    revisions: 2026-07-28
    other_expansions: true
    reason: A request from the server is answered in 2026-07-28 too.
  - id: protocol/slow-modern-server
    cause: no-second-guess
    transports: stdio
    revisions: 2026-07-28
    other_expansions: true
    reason: After 10 s it takes the server for an older one, and gives it up when `initialize` is refused.
  - id: protocol/unknown-revision-is-refused
    cause: fails-to-negotiate
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A server that answers with a made-up revision is used.
  - id: roots/refused-without-the-capability
    cause: wrong-refusal-code
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: roots/list does not get -32601.
  - id: schema/provider-accepts-a-union
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An `anyOf` at the top of a schema goes to the provider as it is.
  - id: schema/unusual-schemas-are-taken
    cause: rejects-sound-tools
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A tool with a draft-07 schema that has a tuple and a pointer to a property is left out.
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
  - id: secrets/token-shapes-in-errors
    cause: repeats-secrets
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Secrets that a server repeats in an error are passed on as they are.
  - id: tasks/required-tool-is-called-as-a-task
    cause: mishandles-tasks
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A tool that needs a task gets a plain call.
  - id: wire/deep-nesting
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/flawed-tool-list
    cause: rejects-over-one-flaw
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A list with a flaw in its encoding is dropped, and the server with it.
  - id: wire/huge-reply-is-linear
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A line over 16 MiB is discarded, and the call waits for its timeout.
  - id: wire/invalid-utf8
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/lone-surrogate
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/not-a-number
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
  - id: wire/text-before-reply
    cause: drops-unreadable-replies
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The reply is dropped as unreadable, and the call waits for its timeout.
