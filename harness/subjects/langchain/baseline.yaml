# Where langchain-mcp-adapters 0.3.2 fails. The reasons are model-labelled, from each run's history.
format: 1
subject: langchain
profile: spec,resilience
catalogue: 3
known:
  - id: content/audio
    cause: drops-content
    reason: Audio raises NotImplementedError.
  - id: content/structured-beside-text
    cause: picks-one-form-of-a-result
    reason: Structured content goes to the message's artifact, which the model does not get.
  - id: content/unknown-block
    cause: rejects-over-one-flaw
    reason: The result is validated as a whole, so a call that ran is reported as failed.
  - id: crash/at-start-retries
    cause: gives-up-at-start
    reason: One server that fails at start-up makes get_tools() raise, and nothing is tried again.
  - id: crash/child-holds-the-pipe
    cause: waits-for-lost-calls
    reason: Death is seen only as the end of stdout, so the call waits for its timeout.
  - id: crash/idle-restarts
    verdict: inconclusive
    transports: stdio
    reason: No process runs between calls, so none can crash.
  - id: crash/last-reply-is-delivered
    cause: loses-the-last-reply
    reason: Each session lists the tools after its call, to validate the result, and that failure discards it.
  - id: hang/unsent-call-stays-unsent
    verdict: inconclusive
    reason: Each call has its own process, so none is queued behind a full pipe.
  - id: http/cut-stream-ends-promptly
    cause: waits-for-lost-calls
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/error-body-reaches-the-caller
    cause: hides-protocol-errors
    reason: The text of an HTTP error does not reach the caller.
  - id: http/reset-before-effect-ends-promptly
    transports: sse
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/server-error-reaches-the-caller
    transports: sse
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/stream-ends-with-no-answer
    cause: waits-for-lost-calls
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/unauthorized-reaches-the-caller
    transports: sse
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: http/unavailable-at-start-is-retried
    cause: gives-up-at-start
    reason: One server that fails at start-up makes get_tools() raise, and nothing is tried again.
  - id: http/web-page-for-an-answer
    cause: waits-for-lost-calls
    reason: The failure of the POST is never passed to the caller, who waits for the whole timeout.
  - id: integrity/arguments-arrive
    cause: alters-arguments
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: An argument named `config` does not reach the server.
  - id: integrity/large-numbers-in-arguments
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
  - id: integrity/structured-result-arrives
    cause: drops-content
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: Structured content goes to the message's artifact, which the model does not get.
  - id: isolation/crash-at-start
    cause: one-server-costs-all
    reason: One server that fails at start-up makes get_tools() raise, and nothing is tried again.
  - id: isolation/missing-program
    cause: one-server-costs-all
    reason: One server that fails at start-up makes get_tools() raise, and nothing is tried again.
  - id: isolation/undeclared-capabilities-are-not-used
    cause: uses-undeclared-capabilities
    reason: A server with no tools capability is asked for its tools.
  - id: list-changed/added-tool
    cause: ignores-list-changes
    reason: An agent keeps the tools that get_tools() returned, and nothing lists them again for it.
  - id: list-changed/changed-schema
    cause: ignores-list-changes
    reason: An agent keeps the tools that get_tools() returned, and nothing lists them again for it.
  - id: list-changed/empty-cursor-is-followed
    cause: reads-one-page
    reason: An empty cursor is taken for the end of the list.
  - id: list-changed/list-after-restart
    cause: ignores-list-changes
    reason: An agent keeps the tools that get_tools() returned, and nothing lists them again for it.
  - id: list-changed/malformed-tool-at-start
    cause: rejects-over-one-flaw
    reason: The list is validated as a whole, and the exception costs the agent the tools of every server.
  - id: list-changed/removed-tool
    cause: ignores-list-changes
    reason: An agent keeps the tools that get_tools() returned, and nothing lists them again for it.
  - id: list-changed/repeated-cursor-ends
    cause: one-server-costs-all
    reason: The cursor is followed 1,000 times, and then get_tools() raises for every server.
  - id: naming/dotted-names-are-made-legal
    cause: provider-refuses
    reason: Names are passed on with their dots.
  - id: naming/long-names-are-shortened
    cause: provider-refuses
    reason: Names are never shortened.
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
  - id: process/proxy-settings-are-passed-on
    cause: starves-the-environment
    reason: A server is started without HTTPS_PROXY.
  - id: requests/unknown-method-is-refused
    cause: wrong-refusal-code
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: The code is -32602.
  - id: roots/refused-without-the-capability
    cause: wrong-refusal-code
    reason: roots/list does not get -32601.
  - id: schema/array-gets-items
    cause: provider-refuses
    reason: An array with no items is passed on as it is.
  - id: secrets/configured-value-in-errors
    cause: repeats-secrets
    reason: The exception quotes the server's error, with the configured value in it.
  - id: secrets/headers-in-errors
    cause: repeats-secrets
    transports: http
    reason: The exception quotes the URL with its query.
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
    reason: The message is dropped, so the call waits for its timeout.
  - id: wire/huge-reply-is-linear
    cause: drops-unreadable-replies
    reason: The time to read a line grows with the square of its length.
  - id: wire/lone-surrogate
    cause: drops-unreadable-replies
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
