# Where Codex 0.177.3 behind the gateway fails, with --first-expansion.
# The reasons are model-labelled, from each run's history.
format: 1
subject: codex-gateway
profile: spec,resilience
known:
  - id: content/embedded-blob
    transports: stdio
    revisions: 2025-11-25
    reason: The block reaches the model only as JSON text, with its bytes in base64.
  - id: content/structured-beside-text
    transports: stdio
    revisions: 2025-11-25
    reason: The text is dropped when there is structured content.
  - id: crash/at-start-retries
    transports: stdio
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: crash/during-discovery-retries
    transports: stdio
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: crash/late-first-start
    transports: stdio
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: hang/slow-start-within-its-timeout
    transports: stdio
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: hang/stalled-start-is-retried
    transports: stdio
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: http/change-while-the-stream-is-down
    transports: stdio
    revisions: 2026-07-28
    reason: Codex ignores the gateway's list_changed.
  - id: http/dropped-stream-is-reopened
    transports: stdio
    revisions: 2026-07-28
    reason: Codex ignores the gateway's list_changed.
  - id: http/late-first-start
    transports: http
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: http/retry-after-at-start
    transports: http
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: http/unavailable-at-start-is-retried
    transports: http
    revisions: 2025-11-25
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: list-changed/added-tool
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/burst-is-merged
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/changed-schema
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/during-a-call
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/during-a-refresh
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/failed-refresh-is-retried
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/heard-after-restart
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/list-after-restart
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/just-before-an-idle-stop
    transports: stdio
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/list-after-wake
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/malformed-tool-in-refresh
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/old-sessions-list-is-dropped
    verdict: inconclusive
    transports: http
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/pages-in-refresh
    verdict: inconclusive
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/removed-tool
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/right-after-the-first-list
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/to-nothing-and-back
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: list-changed/unlocked-tool-reaches-the-model
    transports: stdio
    revisions: 2025-11-25
    reason: Codex ignores the gateway's list_changed.
  - id: protocol/both-eras-at-once
    transports: stdio
    revisions: 2026-07-28
    reason: Codex ignores the gateway's list_changed.
  - id: protocol/cached-list-yields-to-a-change
    transports: stdio
    revisions: 2026-07-28
    reason: Codex ignores the gateway's list_changed.
  - id: protocol/slow-modern-server
    transports: stdio
    revisions: 2026-07-28
    reason: The server comes up after Codex's one listing, and Codex ignores the gateway's list_changed.
  - id: protocol/unanswered-subscription-is-retried
    transports: stdio
    revisions: 2026-07-28
    reason: Codex ignores the gateway's list_changed.
  - id: schema/provider-accepts-a-union
    transports: stdio
    revisions: 2025-11-25
    reason: An `anyOf` at the top of a schema goes to the provider as it is.
  - id: wire/huge-reply-is-linear
    transports: stdio
    revisions: 2025-11-25
    reason: Codex closes its connection to the gateway over the long line, and never restarts it.
