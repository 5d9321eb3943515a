# Where contextforge 1.0.7.post20260921 fails, with --first-expansion.
# Each reason is what its finding said.
format: 1
subject: contextforge
profile: spec,resilience
catalogue: 3
known:
- id: content/unknown-block
  cause: rejects-over-one-flaw
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (studio/fetch) was answered, but the caller got this in place of the result: Tool invocation failed: 13 validation errors for CallToolResult\\ncontent.0.TextContent.type\\n  Input should be 'text' …"
- id: crash/during-discovery-retries
  cause: gives-up-at-start
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: flaky/echo is not offered
- id: crash/last-reply-is-delivered
  cause: loses-the-last-reply
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (bank/transfer) was answered, but the caller got this in place of the result: Tool invocation failed: Session terminated"
- id: http/cut-stream-ends-promptly
  cause: waits-for-lost-calls
  reason: "call-2 (shop/order) ended after 20.07s, where `2 * grace` is 10.00s, with: Tool invocation failed:"
- id: http/error-body-reaches-the-caller
  cause: hides-protocol-errors
  reason: The caller gets the status of a 400, and not the error in its body.
- id: http/stream-ends-with-no-answer
  cause: waits-for-lost-calls
  reason: "call-2 (shop/order) ended after 20.07s, where `2 * grace` is 10.00s, with: Tool invocation failed:"
- id: http/unavailable-at-start-is-retried
  cause: gives-up-at-start
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: api/echo is not offered
- id: http/web-page-for-an-answer
  cause: waits-for-lost-calls
  reason: "call-2 (api/search) ended after 20.07s, where `2 * grace` is 10.00s, with: Tool invocation failed:"
- id: integrity/large-numbers-in-arguments
  cause: rounds-fractions
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-4 (ledger/pay), /amount was 1234567890.123456789012 and arrived as 1234567890.1234567
- id: integrity/odd-json-is-carried-or-refused
  cause: rounds-fractions
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-5 (store/put), /data/huge was 1e400 and arrived as null
- id: integrity/structured-result-arrives
  cause: drops-content
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: A result with only structured content becomes an error which says that it has none.
- id: isolation/undeclared-capabilities-are-not-used
  cause: uses-undeclared-capabilities
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: docs got tools/list, which it did not declare
- id: list-changed/added-tool
  cause: ignores-list-changes
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/orders is not offered
- id: list-changed/changed-schema
  cause: ignores-list-changes
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/search now takes `edition_2`, and is offered with token, padding and edition_1
- id: list-changed/list-after-restart
  cause: ignores-list-changes
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/new is not offered
- id: list-changed/malformed-tool-at-start
  cause: rejects-over-one-flaw
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/browse is not offered
- id: list-changed/removed-tool
  cause: ignores-list-changes
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: shop/refund is still offered, as shop-refund
- id: naming/case-matters
  cause: name-collisions
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-2 (users/getUser) never reached the server, and failed: Multiple tools found with name 'users-getuser' at same priority level. Tool name is ambiguous."
- id: naming/collision-across-the-separator
  cause: name-collisions
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name git-lab-pull is offered more than once
- id: naming/collision-between-servers
  cause: name-collisions
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name my-srv-deploy is offered more than once
- id: naming/collision-in-one-server
  cause: name-collisions
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name files-read-file is offered more than once
- id: naming/long-names-are-shortened
  cause: provider-refuses
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: the name "cloud-describe-all-reserved-database-instance-offerings-in-the-region-west" has 74 characters
- id: naming/name-does-not-pass-on-refresh
  cause: unstable-on-collision
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-3 (my.srv/deploy) never reached the server, and failed: Multiple tools found with name 'my-srv-deploy' at same priority level. Tool name is ambiguous."
- id: naming/name-does-not-pass-on-removal
  cause: unstable-on-collision
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-3 (files/wipe.cache) never reached the server, and failed: Multiple tools found with name 'files-wipe-cache' at same priority level. Tool name is ambiguous."
- id: requests/unknown-method-is-refused
  cause: wrong-refusal-code
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: asker receives an error, in which /error/code is -32602, and not -32601
- id: schema/array-gets-items
  cause: provider-refuses
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "the schema of api/create has nothing at /properties/tags/items: {\"type\":\"object\",\"properties\":{\"tags\":{\"type\":\"array\"}}}; and the schema of api/create has an array with no `items`: {\"type\":\"object\",\"p…"
- id: schema/unusual-schemas-are-taken
  cause: rejects-sound-tools
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: It refuses a whole server over one pattern with a Unicode class.
- id: secrets/headers-in-errors
  cause: repeats-secrets
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: the host's stderr holds url0secret
- id: secrets/token-shapes-in-errors
  cause: repeats-secrets
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: an error for the model holds first0secret
- id: tasks/required-tool-is-called-as-a-task
  cause: mishandles-tasks
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: lab receives call-2 (analyse) as request 1, in which /params/task is null or missing
- id: wire/deep-nesting
  cause: drops-unreadable-replies
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.07s, where `grace` is 5.00s, with: Tool invocation failed:"
- id: wire/lone-surrogate
  cause: drops-unreadable-replies
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "call-4 (files/read) ended after 10.07s, where `grace` is 5.00s, with: Tool invocation failed:"
- id: wire/nulls-for-absent-fields
  cause: rejects-over-one-flaw
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: nully/echo is not offered
