# What this catalogue judges differently from earlier ones. In a baseline of those, which may have no
# `catalogue` key, an entry for one of these is not stale when the verdict has changed.
catalogue: 3
# Their adapters have changed.
subjects: [langchain, openai-agents, pydantic-ai]
scenarios:
  - auth/invalid-grant
  - auth/timeout-during-a-refresh
  - auth/token-endpoint-outage
  - breaker/opens-after-three-timeouts
  - bridge/overflow-is-not-silent
  - bridge/wait-can-be-cancelled
  - concurrency/crash-ends-every-pending-call
  - config/bad-entry-costs-only-itself
  - config/mistyped-key-is-reported
  - config/number-as-env-value
  - config/quoted-number
  - config/reload-applies-a-filter
  - config/unset-variable-in-a-header
  - config/unset-variable-is-named
  - content/resource-link
  - crash/before-effect-runs-at-most-once
  - crash/child-holds-the-pipe
  - crash/long-outage-recovers
  - crash/replay-is-bounded
  - filter/holds-at-dispatch
  - filter/unmatched-name-is-reported
  - hang/handshake-is-bounded
  - hang/timed-out-call-is-not-repeated
  - hang/unsent-call-stays-unsent
  - http/bad-certificates-are-refused
  - http/bare-url-of-an-sse-server
  - http/expired-session-is-renewed
  - http/retry-after-at-start
  - http/unauthorized-reaches-the-caller
  - http/web-page-at-start-is-reported
  - isolation/full-pipe
  - isolation/missing-program
  - isolation/tool-error-reaches-the-model
  - list-changed/old-sessions-list-is-dropped
  - naming/builtin-is-not-shadowed
  - naming/collision-across-the-separator
  - naming/collision-between-servers
  - naming/collision-in-one-server
  - naming/name-does-not-pass-on-removal
  - naming/newcomer-takes-no-name
  - naming/same-tool-on-two-servers
  - protocol/both-eras-at-once
  - sampling/bare-false-disables-it
  - schema/injection-is-reported
  - schema/parameter-names-are-kept
  - secrets/redirect-to-another-origin
  - server/frames-in-one-write
