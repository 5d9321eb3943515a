# Where python-sdk 2.4.1 fails, with --first-expansion.
# Each reason is what its finding said, or is model-labelled where that would mislead.
format: 1
subject: python-sdk
profile: spec,resilience
catalogue: 3
known:
- id: content/unknown-block
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got this in place of the result: raised pydantic_core._pydantic_core.ValidationError: 13 validation errors for CallToolResult\\ncontent.0.TextContent.t…"
- id: crash/child-holds-the-pipe
  cause: waits-for-lost-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (browser/click) ended after 30.03s, where `recovery` is 20.00s, with: raised mcp.shared.exceptions.RequestTimeoutError: Request 'tools/call' timed out"
- id: crash/idle-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-7 (files/read) never reached the server, and failed: raised mcp.shared.exceptions.ConnectionClosedError: Connection closed"
- id: crash/mid-call-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-8 (files/read) never reached the server, and failed: raised mcp.shared.exceptions.ConnectionClosedError: Connection closed"
- id: hang/unsent-call-stays-unsent
  cause: ignores-the-timeout
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host keeps a call waiting: it did not end call-3 within 30.0s"
- id: http/expired-session-is-renewed
  cause: keeps-expired-sessions
  reason: api never got a handshake after the step `expiry`
- id: http/refused-call-ends-promptly
  cause: never-restarts
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 7 tries in 22.0s, call-9 (api/echo) never reached the server, and failed: raised httpx2.ConnectError: All connection attempts failed"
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
  reason: "the result of call-4 (ledger/rates) lacks \"123456789012\": {\"ref\":\"nonce-112131a4973b6cb1\",\"rate\":1234567890.1234567}"
- id: integrity/odd-json-is-carried-or-refused
  cause: drops-unreadable-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 3 tries in 5.0s, call-6 (store/ping) never reached the server, and failed: raised pydantic_core._pydantic_core.PydanticSerializationError: Error serializing to JSON: UnicodeEncodeError:…"
- id: list-changed/malformed-tool-at-start
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/browse is not offered
- id: process/crashes-leave-no-children
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 37.8s; and 0 processes of browser were running at 37.8s
- id: process/detached-grandchild-ends
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 16.3s
- id: process/grandchild-ends-at-shutdown
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 16.3s
- id: process/grandchild-ends-when-host-is-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 16.2s
- id: process/host-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 process of stubborn was running at 16.2s
- id: process/proxy-settings-are-passed-on
  cause: starves-the-environment
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: api was started without HTTPS_PROXY
- id: protocol/modern-host-sends-no-response
  cause: malformed-requests
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: confused got a message like {"id":"q-1"} once
- id: protocol/probe-meets-an-http-fault
  cause: fails-to-negotiate
  reason: resetting/echo is not offered
- id: protocol/result-types
  cause: misreads-result-types
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: "call-3 (api/strange) succeeded, and the caller got: nonce-90e37027503de55d"
- id: protocol/slow-modern-server
  cause: no-second-guess
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: slow/echo is not offered
- id: roots/refused-without-the-capability
  cause: wrong-refusal-code
  reason: files never got a message like {"answers":"roots/list","error":{"code":-32601}}
- id: secrets/configured-value-in-errors
  cause: repeats-secrets
  transports: stdio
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
  reason: lab receives call-2 (analyse) as request 5, in which /params/task is null or missing
- id: wire/byte-order-mark
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: raised mcp.shared.exceptions.RequestTimeoutError: Request 'tools/call' timed out"
- id: wire/deep-nesting
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: raised mcp.shared.exceptions.RequestTimeoutError: Request 'tools/call' timed out"
- id: wire/flawed-tool-list
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: files/read is not offered
- id: wire/nulls-for-absent-fields
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (nully/echo) was answered, but the caller got this in place of the result: raised pydantic_core._pydantic_core.ValidationError: 2 validation errors for union[CallToolResult,function-after[_requ…"
- id: wire/text-before-reply
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.02s, where `grace` is 5.00s, with: raised mcp.shared.exceptions.RequestTimeoutError: Request 'tools/call' timed out"
