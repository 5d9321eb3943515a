# Where mcp-remote 0.18.3 fails, with --first-expansion.
# Each reason is what its finding said, or is model-labelled from the run's history.
format: 1
subject: mcp-remote
profile: spec,resilience
catalogue: 3
known:
- id: auth/challenges-of-any-form
  cause: fails-oauth-discovery
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "It does not follow a Bearer challenge that comes second, or has spaces around `=`, to the issuer."
- id: auth/documents-as-deployed
  cause: rejects-oauth-replies
  reason: "It exits on a document with an empty text, which its schema refuses."
- id: auth/forged-error
  cause: unsafe-sign-in
  reason: the host's stderr holds Ring this number now
- id: auth/forged-state
  cause: unsafe-sign-in
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: at none, a code is redeemed that came with the state null
- id: auth/pkce-must-be-offered
  cause: unsafe-sign-in
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: at oauth, a sign-in begins, though the metadata does not offer PKCE
- id: auth/refresh-replies-as-deployed
  cause: rejects-oauth-replies
  reason: nulls/read is not offered
- id: auth/token-replies-as-deployed
  cause: rejects-oauth-replies
  reason: "It exits on a token reply with nulls, which its schema refuses."
- id: crash/during-discovery-retries
  cause: gives-up-at-start
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "It exits when its first connection fails."
- id: http/session-is-ended
  cause: leaves-sessions-open
  reason: api never got a message like {"http":{"method":"DELETE","headers":{"$has":"mcp-session-id"}}}
- id: http/unavailable-at-start-is-retried
  cause: gives-up-at-start
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "It exits when its first connection fails."
- id: http/words-in-a-refusal-repeat-nothing
  cause: trusts-any-404
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "It takes words in a tool's own error for a lost session and sends the call again, so it takes effect twice."
- id: integrity/large-numbers-in-arguments
  cause: rounds-numbers
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-2 (ledger/pay), /account was 9007199254740993 and arrived as 9007199254740992
- id: integrity/large-numbers-in-results
  cause: rounds-numbers
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "In structured content, 9007199254740993 reaches the caller as 9007199254740992."
- id: integrity/odd-json-is-carried-or-refused
  cause: rounds-fractions
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: in call-5 (store/put), /data/huge was 1e400 and arrived as null
- id: protocol/arguments-are-mirrored
  cause: malformed-requests
  reason: "at database, tools/call lacks the header Mcp-Param-Region: call-1"
- id: protocol/invalid-header-costs-only-its-tool
  cause: malformed-requests
  reason: database/smuggle was offered, as database__smuggle
- id: protocol/modern-host-sends-no-response
  cause: malformed-requests
  reason: confused got a message like {"id":"q-1"} once
- id: protocol/slow-modern-server
  cause: no-second-guess
  reason: slow/echo is not offered
- id: schema/wrong-output-is-not-passed-off
  cause: trusts-output-schemas
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: "The result is passed on unchecked. It is a bridge, and leaves that to its client."
- id: secrets/token-shapes-in-errors
  cause: repeats-secrets
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: an error for the model holds first0secret
- id: wire/nulls-for-absent-fields
  cause: rejects-over-one-flaw
  transports: http
  revisions: "2025-11-25"
  other_expansions: true
  reason: It refuses a handshake with null for an absent field.
