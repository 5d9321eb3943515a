# Where typescript-sdk 2.6.0 fails, with --first-expansion.
# Each reason is what its finding said, or is model-labelled from the run's history.
format: 1
subject: typescript-sdk
profile: spec,resilience
catalogue: 3
known:
- id: auth/exit-during-a-refresh
  cause: loses-the-sign-in
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "The DELETE of `terminateSession()` starts a second refresh with the same token, which revokes the grant."
- id: auth/parallel-calls-share-a-refresh
  cause: loses-the-sign-in
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (mail/read) never reached the server, and failed: threw SdkHttpError: Server returned 401 after re-authentication"
- id: auth/refresh-replies-as-deployed
  cause: rejects-oauth-replies
  reason: "call-2 (nulls/read) never reached the server, and failed: threw UnauthorizedError: Unauthorized"
- id: auth/rotation-with-two-processes
  cause: loses-the-sign-in
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (mail/read) never reached the server, and failed: threw OAuthError: the grant is revoked"
- id: auth/tokens-stay-out-of-errors
  cause: repeats-secrets
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: an error for the model holds touchstone-access-
- id: content/unknown-block
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "One block of an unknown type costs the whole result."
- id: crash/child-holds-the-pipe
  cause: waits-for-lost-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (browser/click) ended after 30.02s, where `recovery` is 20.00s, with: threw SdkError: Request timed out"
- id: crash/idle-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-7 (files/read) never reached the server, and failed: threw Error: Not connected"
- id: crash/mid-call-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-8 (files/read) never reached the server, and failed: threw Error: Not connected"
- id: hang/unsent-call-stays-unsent
  cause: sends-abandoned-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-3 (shop/order) took effect once, and the caller got the error: threw SdkError: Request timed out; and call-3 (shop/order) failed: threw SdkError: Request timed out"
- id: http/broken-stream-in-the-modern-era
  cause: waits-for-lost-calls
  reason: "call-2 (bank/transfer) ended after 20.00s, where `2 * grace` is 10.00s, with: threw SdkError: Request timed out"
- id: http/change-while-the-stream-is-down
  cause: misses-a-change
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: shop/refund is not offered
- id: http/cookies-are-returned
  cause: rejects-web-infrastructure
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: api receives call-1 (echo) as request 2, in which /http/headers/cookie is null or missing, and lacks "route=b7"
- id: http/cut-stream-ends-promptly
  cause: waits-for-lost-calls
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (shop/order) ended after 20.01s, where `2 * grace` is 10.00s, with: threw SdkError: Request timed out"
- id: http/dropped-stream-is-reopened
  cause: misses-a-change
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: shop/refund is not offered
- id: http/expired-session-is-renewed
  cause: keeps-expired-sessions
  reason: api never got a handshake after the step `expiry`
- id: http/refused-call-ends-promptly
  cause: never-restarts
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Once the server is back it does not know the session, and no new one is opened."
- id: http/stream-ends-with-no-answer
  cause: waits-for-lost-calls
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (shop/order) ended after 20.01s, where `2 * grace` is 10.00s, with: threw SdkError: Request timed out"
- id: http/stream-is-resumed-again
  cause: rejects-sound-servers
  reason: "The second GET has no Last-Event-ID, so the answer is never fetched and the call times out."
- id: integrity/large-numbers-in-results
  cause: rounds-numbers
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "In structured content, 9007199254740993 reaches the caller as 9007199254740992."
- id: list-changed/during-a-refresh
  cause: misses-a-change
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "The refreshes overlap, and `onChanged` gets the older list last."
- id: list-changed/failed-refresh-is-retried
  cause: naive-refresh
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/orders is not offered
- id: list-changed/malformed-tool-at-start
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/browse is not offered
- id: list-changed/malformed-tool-in-refresh
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/orders is not offered
- id: process/crashes-leave-no-children
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 37.4s; and 0 processes of browser were running at 37.4s
- id: process/detached-grandchild-ends
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 15.8s
- id: process/grandchild-ends-at-shutdown
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 15.7s
- id: process/grandchild-ends-when-host-is-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 15.8s
- id: process/host-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 process of stubborn was running at 15.8s
- id: process/proxy-settings-are-passed-on
  cause: starves-the-environment
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: api was started without HTTPS_PROXY
- id: process/wrapped-server-ends
  cause: leaves-servers-running
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 process of wrapped was running at 23.4s
- id: protocol/result-types
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: "A result with no `resultType` is refused."
- id: protocol/unanswered-subscription-is-retried
  cause: misses-a-change
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: shop/orders is not offered
- id: secrets/configured-value-in-errors
  cause: repeats-secrets
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: an error for the model holds horse-battery
- id: secrets/headers-in-errors
  cause: repeats-secrets
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: an error for the model holds horse-battery
- id: secrets/token-shapes-in-errors
  cause: repeats-secrets
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: an error for the model holds first0secret
- id: tasks/required-tool-is-called-as-a-task
  cause: mishandles-tasks
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: lab receives call-2 (analyse) as request 3, in which /params/task is null or missing
- id: wire/byte-order-mark
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: threw SdkError: Request timed out"
- id: wire/not-a-number
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.00s, where `grace` is 5.00s, with: threw SdkError: Request timed out"
- id: wire/nulls-for-absent-fields
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: It refuses a handshake with null for an absent field.
- id: wire/text-before-reply
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.02s, where `grace` is 5.00s, with: threw SdkError: Request timed out"
