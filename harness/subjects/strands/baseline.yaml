# Where strands 1.70.0 fails, with --first-expansion.
# Each reason is what its finding said, or is model-labelled where that would mislead.
format: 1
subject: strands
profile: spec,resilience
catalogue: 3
known:
- id: config/default-for-an-unset-variable
  cause: sends-placeholders
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: cloud was started with TS_REGION="${TS_UNSET:-eu}"
- id: config/unset-variable-in-a-header
  cause: refuses-the-whole-config
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host failed to list its tools: raised ValueError: environment variable 'TS_NEVER_SET' is not set"
- id: config/unset-variable-is-named
  cause: refuses-the-whole-config
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host failed to list its tools: raised ValueError: environment variable 'TS_NEVER_SET' is not set"
- id: content/audio
  cause: drops-content
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: call-2 (studio/fetch) was answered, but the caller got nothing of the result
- id: content/resource-link
  cause: drops-content
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: call-2 (studio/fetch) was answered, but the caller got nothing of the result
- id: content/structured-beside-text
  cause: picks-one-form-of-a-result
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got only: Found 3 rows."
- id: content/unknown-block
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got this in place of the result: Tool execution failed: 13 validation errors for CallToolResult\\ncontent.0.TextContent.text\\n  Field required [type=mis…"
- id: crash/child-holds-the-pipe
  cause: waits-for-lost-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (browser/click) ended after 30.02s, where `recovery` is 20.00s, with: Tool execution failed: Request 'tools/call' timed out"
- id: crash/idle-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-7 (files/read) never reached the server, and failed: Tool execution failed: Connection closed"
- id: crash/mid-call-restarts
  cause: never-restarts
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 6 tries in 20.0s, call-8 (files/read) never reached the server, and failed: Tool execution failed: Connection closed"
- id: filter/unmatched-name-is-reported
  cause: silent-about-mistakes
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: nothing on the host's stderr singles out "delete_reop"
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
  reason: "on the last of 7 tries in 22.0s, call-9 (api/echo) never reached the server, and failed: Error: the client session is not running. Ensure the agent is used within the MCP client context manager. For m…"
- id: integrity/large-numbers-in-arguments
  cause: rounds-fractions
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-4 (ledger/pay), /amount was 1234567890.123456789012 and arrived as 1234567890.1234567
- id: integrity/odd-json-is-carried-or-refused
  cause: drops-unreadable-calls
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "on the last of 3 tries in 5.0s, call-6 (store/ping) never reached the server, and failed: Error: the client session is not running. Ensure the agent is used within the MCP client context manager. For …"
- id: integrity/structured-result-arrives
  cause: drops-content
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: call-2 (shop/stock) was answered, but the caller got nothing of the result
- id: isolation/crash-at-start
  cause: one-server-costs-all
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Without `continue_on_error`, a server that exits at the start makes `Agent(...)` raise."
- id: isolation/endless-pages
  cause: one-server-costs-all
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host hangs: it did not answer `tools/list` within 66.0s"
- id: isolation/hang-at-start
  cause: one-server-costs-all
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "`startup_timeout` does not cover the listing, so the agent is never made."
- id: isolation/missing-program
  cause: one-server-costs-all
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "Without `continue_on_error`, a missing program makes `Agent(...)` raise."
- id: isolation/undeclared-capabilities-are-not-used
  cause: uses-undeclared-capabilities
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: docs got tools/list, which it did not declare
- id: list-changed/added-tool
  cause: ignores-list-changes
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/orders is not offered
- id: list-changed/changed-schema
  cause: ignores-list-changes
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/search now takes `edition_2`, and is offered with token, note, padding and edition_1
- id: list-changed/malformed-tool-at-start
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host failed to list its tools: raised ValueError: Failed to load tool <strands.tools.mcp.mcp_client.MCPClient>: 2 validation errors for ListToolsResult\\ntools.1.name\\n  Fiel…"
- id: list-changed/removed-tool
  cause: ignores-list-changes
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/refund is still offered, as shop_refund
- id: list-changed/repeated-cursor-ends
  cause: one-server-costs-all
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host hangs: it did not answer `tools/list` within 60.0s"
- id: naming/collision-in-one-server
  verdict: inconclusive
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host failed to list its tools: raised ValueError: Failed to load tool <strands.tools.mcp.mcp_client.MCPClient>: Tool name 'files_read_file' already exists as 'files_read-f…"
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
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 38.8s; and 0 processes of browser were running at 38.8s
- id: process/detached-grandchild-ends
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 17.0s
- id: process/grandchild-ends-at-shutdown
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 17.0s
- id: process/grandchild-ends-when-host-is-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 child of browser was running at 16.7s
- id: process/host-killed
  cause: leaves-orphans
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: 1 process of stubborn was running at 16.7s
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
- id: protocol/modern-requests-are-whole
  verdict: inconclusive
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: "call-2 (modern/héllo) never reached the server, and failed: Error: tool_name=<modern_héllo> | invalid tool name pattern"
- id: protocol/probe-meets-an-http-fault
  cause: fails-to-negotiate
  reason: "the host failed to list its tools: raised ValueError: Failed to load tool <strands.tools.mcp.mcp_client.MCPClient>: Failed to start MCP client: the client initialization faile…"
- id: protocol/result-types
  cause: misreads-result-types
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: "call-3 (api/strange) succeeded, and the caller got: nonce-ea2d4594719d085f"
- id: protocol/slow-modern-server
  cause: no-second-guess
  transports: stdio
  revisions: "2026-07-28"
  other_expansions: true
  reason: "the host failed to list its tools: raised ValueError: Failed to load tool <strands.tools.mcp.mcp_client.MCPClient>: Failed to start MCP client: the client initialization faile…"
- id: roots/refused-without-the-capability
  cause: wrong-refusal-code
  reason: files never got a message like {"answers":"roots/list","error":{"code":-32601}}
- id: schema/array-gets-items
  cause: provider-refuses
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the schema of api/create has nothing at /properties/tags/items: {\"type\":\"object\",\"properties\":{\"tags\":{\"type\":\"array\",\"description\":\"Property tags\"}},\"required\":[]}; and the schema of api/create has a…"
- id: secrets/configured-value-in-errors
  cause: repeats-secrets
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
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
  reason: lab receives call-2 (analyse) as request 5, in which /params/task is null or missing
- id: wire/byte-order-mark
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: Tool execution failed: Request 'tools/call' timed out"
- id: wire/deep-nesting
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.01s, where `grace` is 5.00s, with: Tool execution failed: Request 'tools/call' timed out"
- id: wire/flawed-tool-list
  cause: hangs
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the host hangs: it did not answer `tools/list` within 66.0s"
- id: wire/huge-reply-is-linear
  cause: drops-unreadable-replies
  intermittent: true
  reason: "The reply took 30 s, since `mcp` 2.3.0 scans the whole line again for each piece. A fast machine may pass."
- id: wire/lone-surrogate
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.02s, where `grace` is 5.00s, with: Tool execution failed: Request 'tools/call' timed out"
- id: wire/nulls-for-absent-fields
  cause: rejects-over-one-flaw
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (nully/echo) was answered, but the caller got this in place of the result: Tool execution failed: 2 validation errors for union[CallToolResult,function-after[_require_one_field(), InputRequired…"
- id: wire/text-before-reply
  cause: drops-unreadable-replies
  transports: stdio
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.03s, where `grace` is 5.00s, with: Tool execution failed: Request 'tools/call' timed out"
