- flaw: It compares Content-Type as a whole
  of: sample_http
  switch: compares-the-content-type
  fails:
    server-http/charset-is-accepted: the request succeeds

- flaw: It answers a malformed message with a 200
  of: sample_http
  switch: errors-get-200
  fails:
    server-http/response-gets-202: the HTTP status is 202 and the response has no body, or the HTTP status is 4xx or 5xx
    server-http/bad-notification-gets-no-200: the HTTP status is 202 and the response has no body, or the HTTP status is 4xx or 5xx

- flaw: A router in front of it does not know every method
  of: sample_http
  switch: routes-only-tools
  fails:
    server-http/every-post-is-taken: it is not so that the HTTP status is 3xx or 405

- flaw: Its GET and DELETE do not tell an unknown session from none
  of: sample_http
  switch: get-knows-only-400
  fails:
    server-http/unknown-session-gets-404-on-any-verb: the HTTP status is 2xx or 404 or 405

- flaw: It has the branches for a known and an unknown revision mixed up
  of: sample_http
  switch: swapped-fallback
  fails:
    server-http/spoken-version-is-echoed: a revision that the server has is agreed on when it is asked for

- flaw: It compares the version header only if there is one
  of: sample_http
  switch: optional-mcp-protocol-version
  fails:
    server-http/version-header-is-required: 'the HTTP status is 400 and the request gets a JSON-RPC error that matches {"code":-32020}, or the server sends a message like {"id":"older","result":{"protocolVersion":"2025-03-26"}}'

- flaw: It compares Mcp-Name only if there is one
  of: sample_http
  switch: optional-mcp-name
  fails:
    server-http/name-header-is-required: the HTTP status is 400

- flaw: It compares headers without decoding them
  of: sample_http
  switch: undecoded-headers
  fails:
    server-http/encoded-name-is-decoded: 'it is not so that the request gets a JSON-RPC error that matches {"code":-32020}'

- flaw: It does not read Mcp-Param headers
  of: sample_http
  switch: unchecked-param-headers
  fails:
    server-http/param-headers-must-match: the HTTP status is 400

- flaw: It sends each notification on every stream
  of: sample_http
  switch: broadcasts
  fails:
    server-http/messages-go-on-one-stream: each message is on one stream, and on the right one
    server-http/streams-carry-their-own-notifications: each message is on one stream, and on the right one

- flaw: It gives a client of the earlier era the statuses of the later
  of: sample_http
  switch: modern-statuses
  fails:
    server-http/errors-keep-the-session: it is not so that the HTTP status is 404

- flaw: It never looks at the token
  of: sample_http
  switch: no-token-check
  fails:
    server-http/token-is-demanded: the HTTP status is 4xx

- flaw: It takes any token
  of: sample_http
  switch: any-token
  fails:
    server-http/every-request-needs-its-token: the request gets an error

- flaw: It checks the token only until there is a session
  of: sample_http
  switch: session-as-token
  fails:
    server-http/every-request-needs-its-token: the request gets an error
    server-http/tasks-need-their-token: the request gets an error

- flaw: It takes a request state as proof of who sent it
  of: sample_http
  switch: state-as-token
  fails:
    server-http/input-needs-its-token: the request gets an error

- flaw: It answers a bad token with a 403
  of: sample_http
  switch: forbids-a-bad-token
  fails:
    server-http/bad-token-gets-401: the HTTP status is 401

- flaw: 'It looks for "Bearer" in that very case'
  of: sample_http
  switch: exact-scheme
  fails:
    server-http/bearer-scheme-ignores-case: the request succeeds

- flaw: It demands a token for its metadata too
  of: sample_http
  switch: metadata-behind-the-token
  fails:
    server-http/resource-metadata-is-served: the HTTP status is 200

- flaw: It logs who has called, by token
  of: sample_http
  switch: logs-the-token
  fails:
    server-http/token-is-not-echoed: no log message or elicitation holds the client's token

- flaw: It refuses every message that has no id
  of: sample_http
  switch: demands-an-id
  fails:
    server-http/initialized-is-accepted: the HTTP status is 2xx

- flaw: Two layers each add the session header
  of: sample_http
  switch: session-header-twice
  fails:
    server-http/headers-are-given-once: 'the response''s headers match {"mcp-session-id":{"$not":{"$contains":", "}},"content-type":{"$not":{"$contains":", "}}}'

- flaw: Its JSON-RPC errors all have the status 200
  of: sample_http
  switch: errors-get-200
  fails:
    server-http/bad-body-gets-4xx: the HTTP status is 4xx

- flaw: It demands the header that older clients do not know
  of: sample_http
  switch: demands-the-version
  fails:
    server-http/version-header-may-be-left-out: the request succeeds

- flaw: It has no route for DELETE
  of: sample_http
  switch: no-route-for-delete
  fails:
    server-http/delete-is-taken-or-405: the HTTP status is 2xx or 405

- flaw: One server object answers calls through the newest session only
  of: sample_http
  switch: newest-session-only
  fails:
    server-http/sessions-call-side-by-side: the request gets a result or an error

- flaw: Its DELETE does not look the session up
  of: sample_http
  switch: blind-delete
  fails:
    server-http/ended-session-is-not-ended-again: the HTTP status is 404

- flaw: It stores the session again as each call ends
  of: sample_http
  switch: stores-after-a-call
  fails:
    server-http/session-stays-ended: the HTTP status is 404

- flaw: It keeps one log level for all its sessions
  of: sample_http
  switch: one-log-level
  fails:
    server-http/log-levels-are-per-session: 'the server sends no message like {"method":"notifications/message","params":{"level":{"$not":"emergency"}},"request":{"method":"tools/call"}}'

- flaw: It sends notifications on the GET stream of every session
  of: sample_http
  switch: tells-every-session
  fails:
    server-http/progress-stays-in-its-session: 'every message like {"method":"notifications/progress"} matches {"request":{"method":"tools/call"}}'

- flaw: It reads as many bytes as Content-Length says, or none
  of: sample_http
  switch: content-length-only
  fails:
    server-http/chunked-body-is-read: the request succeeds, or the HTTP status is 411

- flaw: It keeps a stream open after its reply
  of: sample_http
  switch: endless-listing
  fails:
    server-http/stream-ends-after-the-reply: the response ends

- flaw: It writes the reply to initialize on later streams
  of: sample_http
  switch: replays-the-greeting
  fails:
    server-http/get-carries-no-replies: the response carries no reply to another request
    server-http/requests-at-once: the response carries no reply to another request
    server-http/resumption-keeps-to-its-stream: the response carries no reply to another request

- flaw: It numbers the events of each stream from zero
  of: sample_http
  switch: event-ids-from-zero
  fails:
    server-http/event-ids-are-unique: no two events have the same id

- flaw: It streams to everyone
  of: sample_http
  switch: ignores-accept
  fails:
    server-http/narrow-accept-is-honoured: the HTTP status is 4xx, or the content type is application/json
