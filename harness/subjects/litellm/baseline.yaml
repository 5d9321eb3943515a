# Where litellm 1.108.0 fails, with --first-expansion.
# Each reason is what its finding said.
format: 1
subject: litellm
profile: spec,resilience
catalogue: 3
known:
- id: breaker/protocol-errors-are-answers
  cause: errors-cut-off-a-server
  reason: files started 4 times after the step `errors`; and 1 process of files was running at 14.4s
- id: content/unknown-block
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got this in place of the result: ValidationError: 13 validation errors for CallToolResult\\ncontent.0.TextContent.text\\n  Field required [type=missing, …"
- id: crash/child-holds-the-pipe
  cause: waits-for-lost-calls
  reason: "call-2 (browser/click) ended after 45.12s, where `recovery` is 30.00s, with: Error: timeout"
- id: crash/idle-restarts
  verdict: inconclusive
  intermittent: true
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: files is not running, so it cannot crash
- id: crash/last-reply-is-delivered
  cause: loses-the-last-reply
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (bank/transfer) was answered, but the caller got this in place of the result: ConnectionClosedError: Connection closed"
- id: filter/empty-include-offers-nothing
  cause: exposes-filtered-tools
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: github/list_issues was offered, as github-list_issues
- id: filter/unmatched-name-is-reported
  cause: silent-about-mistakes
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: nothing on the host's stderr singles out "delete_reop"
- id: hang/unsent-call-stays-unsent
  verdict: inconclusive
  reason: "call-1 (shop/stock) was answered, but the caller got this in place of the result: Error: timeout"
- id: http/error-body-reaches-the-caller
  cause: hides-protocol-errors
  reason: The caller gets the status of a 400, and not the error in its body.
- id: http/expired-session-is-renewed
  cause: keeps-expired-sessions
  reason: "on the last of 7 tries in 30.1s, call-8 (api/echo) never reached the server, and failed: SessionNotFoundError: Session not found"
- id: http/retry-after-at-start
  cause: ignores-retry-after
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: api asked for a pause of 3s, and got the handshake after 327.59ms
- id: integrity/large-numbers-in-arguments
  cause: rounds-fractions
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-4 (ledger/pay), /amount was 1234567890.123456789012 and arrived as 1234567890.1234567
- id: integrity/large-numbers-in-results
  cause: rounds-fractions
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the result of call-4 (ledger/rates) lacks \"123456789012\": {\"ref\":\"nonce-bd17b764f7f486d8\",\"rate\":1234567890.1234567}"
- id: integrity/odd-json-is-carried-or-refused
  cause: rounds-fractions
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-5 (store/put), /data/huge was 1e400 and arrived as null
- id: integrity/tool-names-arrive
  cause: refuses-the-whole-config
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: It exits at its start if a server's name has a hyphen.
- id: isolation/full-pipe
  cause: one-server-costs-all
  reason: "the host keeps a call waiting: it did not end call-5 within 35.0s"
- id: isolation/hung-call
  cause: one-server-costs-all
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host keeps a call waiting: it did not end call-4 within 35.0s"
- id: isolation/missing-program
  cause: silent-about-mistakes
  reason: nothing on the host's stderr singles out "uninstalled"
- id: isolation/undeclared-capabilities-are-not-used
  cause: uses-undeclared-capabilities
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: docs got tools/list, which it did not declare
- id: list-changed/cursor-ends-with-its-session
  cause: malformed-requests
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: It fetches each page in a new session, with the cursor of the one before.
- id: list-changed/empty-cursor-is-followed
  cause: reads-one-page
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: cloud/three is not offered
- id: list-changed/failed-page-keeps-the-tools
  cause: drops-tools-on-a-failed-listing
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host failed to list its tools: Upstream continuation failed; start a fresh listing"
- id: list-changed/failed-refresh-keeps-the-tools
  cause: drops-tools-on-a-failed-listing
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/browse is not offered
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
  reason: shop/browse is not offered
- id: list-changed/repeated-cursor-ends
  cause: one-server-costs-all
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host failed to list its tools: Upstream repeated a pagination cursor; start a fresh listing"
- id: naming/collision-across-the-separator
  cause: unstable-on-collision
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the host ended (exit status 3)
- id: naming/collision-between-servers
  cause: refuses-the-whole-config
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the host ended (exit status 3)
- id: naming/dotted-names-are-made-legal
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name "admin-admin.tools.list" holds '.'
- id: naming/long-names-are-shortened
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name "cloud-describe_all_reserved_database_instance_offerings_in_the_region_east" has 74 characters
- id: naming/newcomer-takes-no-name
  cause: refuses-the-whole-config
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the host ended (exit status 3)
- id: process/crashes-leave-no-children
  cause: leaves-orphans
  reason: 13 children of browser were running at 26.7s
- id: process/detached-grandchild-ends
  cause: leaves-orphans
  reason: 11 children of browser were running at 24.5s
- id: process/grandchild-ends-at-shutdown
  cause: leaves-orphans
  reason: 11 children of browser were running at 24.8s
- id: process/grandchild-ends-when-host-is-killed
  cause: leaves-orphans
  reason: 11 children of browser were running at 24.3s
- id: process/host-killed
  cause: leaves-orphans
  reason: 1 process of stubborn was running at 60.4s
- id: process/host-terminated
  cause: leaves-servers-running
  reason: 1 process of clingy was running at 42.1s
- id: process/proxy-settings-are-passed-on
  cause: starves-the-environment
  reason: api was started without HTTPS_PROXY
- id: process/sigkill-follows-sigterm
  cause: leaves-servers-running
  reason: 1 process of stubborn was running at 60.3s
- id: process/wrapped-server-ends
  cause: leaves-servers-running
  reason: 1 process of wrapped was running at 43.1s
- id: roots/refused-without-the-capability
  cause: wrong-refusal-code
  reason: files never got a message like {"answers":"roots/list","error":{"code":-32601}}
- id: schema/array-gets-items
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the schema of api/create has nothing at /properties/tags/items: {\"properties\":{\"tags\":{\"type\":\"array\"}},\"type\":\"object\"}; and the schema of api/create has an array with no `items`: {\"properties\":{\"tag…"
- id: secrets/configured-value-at-start
  cause: repeats-secrets
  reason: the host's stderr holds horse-battery
- id: secrets/configured-value-in-errors
  cause: repeats-secrets
  reason: the host's stderr holds horse-battery
- id: secrets/headers-in-errors
  cause: repeats-secrets
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: the host's stderr holds url0secret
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
  reason: lab receives call-2 (analyse) as request 2, in which /params/task is null or missing
- id: wire/byte-order-mark
  cause: drops-unreadable-replies
  reason: "call-4 (files/read) ended after 10.12s, where `grace` is 5.00s, with: Error: timeout"
- id: wire/deep-nesting
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.11s, where `grace` is 5.00s, with: Error: timeout"
- id: wire/nulls-for-absent-fields
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: A result with null for an absent field is refused.
- id: wire/text-before-reply
  cause: drops-unreadable-replies
  reason: "call-4 (files/read) ended after 10.12s, where `grace` is 5.00s, with: Error: timeout"
