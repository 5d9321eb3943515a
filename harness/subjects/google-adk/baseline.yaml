# Where google-adk 2.17.1 fails, with --first-expansion.
# Each reason is what its finding said, or is model-labelled where that would mislead.
format: 1
subject: google-adk
profile: spec,resilience
catalogue: 3
known:
- id: content/audio
  cause: drops-content
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got only: {\"type\": \"audio\", \"data\": \"UklGRjoAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YRYAAABub25jZS0wZTNhNTUwYzI1OTE1MTg0\", \"mimeType\": \"audio/wa…"
- id: content/embedded-blob
  cause: drops-content
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got only: {\"type\": \"resource\", \"resource\": {\"uri\": \"scans://1.png\", \"mimeType\": \"image/png\", \"blob\": \"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAA…"
- id: content/image
  cause: drops-content
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got only: {\"type\": \"image\", \"data\": \"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggm5vbmNlLTg0NWVmMTQ2MmZh…"
- id: content/unknown-block
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got this in place of the result: Unexpected error during MCP tool execution: 13 validation errors for CallToolResult\\ncontent.0.TextContent.text\\n  Fie…"
- id: crash/child-holds-the-pipe
  cause: waits-for-lost-calls
  reason: "call-2 (browser/click) ended after 30.05s, where `recovery` is 20.00s, with: MCP tool execution failed: Request 'tools/call' timed out"
- id: filter/unmatched-name-is-reported
  cause: silent-about-mistakes
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: nothing on the host's stderr singles out "delete_reop"
- id: http/expired-session-is-renewed
  cause: keeps-expired-sessions
  reason: api never got a handshake after the step `expiry`
- id: http/retry-after-at-start
  cause: ignores-retry-after
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: api asked for a pause of 3s, and got the handshake after 27.93ms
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
  reason: "the result of call-4 (ledger/rates) lacks \"123456789012\": {\"structuredContent\": {\"ref\": \"nonce-c07ed63dbda217e1\", \"rate\": 1234567890.1234567}}"
- id: integrity/odd-json-is-carried-or-refused
  cause: rounds-fractions
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-5 (store/put), /data/huge was 1e400 and arrived as null
- id: isolation/full-pipe
  cause: one-server-costs-all
  reason: "Each run first lists every server, so a new run waits for the one that does not read, up to its `timeout`."
- id: isolation/undeclared-capabilities-are-not-used
  cause: uses-undeclared-capabilities
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: docs got tools/list, which it did not declare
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
  reason: cloud/one is not offered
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
- id: naming/dotted-names-are-made-legal
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name "admin_admin.tools.list" holds '.'
- id: naming/long-names-are-shortened
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name "cloud_describe_all_reserved_database_instance_offerings_in_the_region_east" has 74 characters
- id: process/crashes-leave-no-children
  cause: leaves-orphans
  reason: 2 children of browser were running at 19.9s
- id: process/detached-grandchild-ends
  cause: leaves-orphans
  reason: 1 child of browser was running at 20.0s
- id: process/grandchild-ends-at-shutdown
  cause: leaves-orphans
  reason: 1 child of browser was running at 19.8s
- id: process/grandchild-ends-when-host-is-killed
  cause: leaves-orphans
  reason: 1 child of browser was running at 19.6s
- id: process/host-killed
  cause: leaves-orphans
  reason: 1 process of stubborn was running at 19.4s
- id: process/proxy-settings-are-passed-on
  cause: starves-the-environment
  reason: api was started without HTTPS_PROXY
- id: roots/refused-without-the-capability
  cause: wrong-refusal-code
  reason: files never got a message like {"answers":"roots/list","error":{"code":-32601}}
- id: schema/array-gets-items
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the schema of api/create has nothing at /properties/tags/items: {\"type\":\"object\",\"properties\":{\"tags\":{\"type\":\"array\"}}}; and the schema of api/create has an array with no `items`: {\"type\":\"object\",\"p…"
- id: secrets/configured-value-at-start
  cause: repeats-secrets
  reason: "the host's stderr holds horse-battery, from byte 230: horse-battery is invalid."
- id: secrets/configured-value-in-errors
  cause: repeats-secrets
  reason: the host's stderr holds horse-battery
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
  reason: lab receives call-2 (analyse) as request 7, in which /params/task is null or missing
- id: wire/byte-order-mark
  cause: drops-unreadable-replies
  reason: "call-4 (files/read) ended after 10.02s, where `grace` is 5.00s, with: MCP tool execution failed: Request 'tools/call' timed out"
- id: wire/deep-nesting
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.05s, where `grace` is 5.00s, with: MCP tool execution failed: Request 'tools/call' timed out"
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
  reason: "call-2 (nully/echo) was answered, but the caller got this in place of the result: Unexpected error during MCP tool execution: 2 validation errors for union[CallToolResult,function-after[_require_one_f…"
- id: wire/text-before-reply
  cause: drops-unreadable-replies
  reason: "call-4 (files/read) ended after 10.04s, where `grace` is 5.00s, with: MCP tool execution failed: Request 'tools/call' timed out"
