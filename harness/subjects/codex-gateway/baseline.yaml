# Where Codex 0.177.3 behind the gateway fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: codex-gateway
profile: spec,resilience
catalogue: 3
known:
  - id: content/embedded-blob
    cause: drops-content
    transports: stdio
    revisions: 2025-11-25
    reason: The block reaches the model only as JSON text, with its bytes in base64.
  - id: content/structured-beside-text
    cause: picks-one-form-of-a-result
    transports: stdio
    revisions: 2025-11-25
    reason: The text is dropped when there is structured content.
  - id: crash/at-start-retries
    cause: gives-up-at-start
    transports: stdio
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: hang/slow-start-within-its-timeout
    cause: ignores-the-connect-timeout
    transports: stdio
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: http/unavailable-at-start-is-retried
    cause: gives-up-at-start
    transports: http
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: list-changed/added-tool
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/changed-schema
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/list-after-restart
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/list-after-wake
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/removed-tool
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/unlocked-tool-reaches-the-model
    cause: ignores-list-changes
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: protocol/slow-modern-server
    cause: no-second-guess
    transports: stdio
    revisions: 2026-07-28
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: schema/provider-accepts-a-union
    cause: provider-refuses
    transports: stdio
    revisions: 2025-11-25
    reason: An `anyOf` at the top of a schema goes to the provider as it is.
  - id: schema/unusual-schemas-are-taken
    cause: rejects-sound-tools
    transports: stdio
    revisions: 2025-11-25
    other_expansions: true
    reason: A tool with a draft-07 schema that has a tuple and a pointer to a property is left out.
  - id: wire/huge-reply-is-linear
    cause: gives-up-after-one-fault
    transports: stdio
    revisions: 2025-11-25
    reason: Codex closes its connection to the gateway over the long line, and never restarts it.
