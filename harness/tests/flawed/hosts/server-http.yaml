- flaw: It serves anyone, from anywhere
  of: server
  rules:
    - {on: send, when: 'origin: .*\r\n', to: ''}
    - {on: send, when: 'host: rebound.invalid', to: "host: localhost\r\nauthorization: Bearer token-for-touchstone"}
  fails:
    server-http/rebinding-is-refused: the HTTP status is 4xx
    server-http/foreign-origin-gets-403: the HTTP status is 403
    server-http/foreign-host-is-refused: the HTTP status is 4xx

- flaw: Its session ids have spaces
  of: server
  rules:
    - {on: hear, when: 'mcp-session-id: ', to: 'mcp-session-id: session '}
    - {on: send, when: 'mcp-session-id: session ', to: 'mcp-session-id: '}
  fails:
    server-http/session-id-is-visible-ascii: every session id is visible ASCII

- flaw: It can be initialized only once
  of: server
  rules: [{on: send, when: '"initialize"', from: 2, to: '"already initialized"'}]
  fails:
    server-http/second-client-is-served: the request succeeds

- flaw: It gives every client the same session id
  of: server
  rules:
    - {on: hear, when: 'mcp-session-id: (\S+)', until: 1, set: {first: <1>}}
    - {on: hear, when: 'mcp-session-id: \S+', to: 'mcp-session-id: <first>'}
  fails:
    server-http/session-ids-differ: no two sessions have the same id

- flaw: It answers 500 to whatever it refuses
  of: server
  rules: [{on: hear, when: '^HTTP/1.0 4\d\d', to: HTTP/1.0 500}]
  fails:
    server-http/missing-session-gets-400: the HTTP status is 400, or the request succeeds
    server-http/ended-session-gets-404: the HTTP status is 404
    server-http/unknown-session-gets-404: the HTTP status is 404, or the request succeeds
    server-http/unknown-method-gets-404: the HTTP status is 404
    server-http/unknown-version-gets-400: the HTTP status is 400

- flaw: It is lost after a DELETE or a bad body
  of: server
  rules:
    - {on: send, if: {lost: .}, drop: true}
    - {on: send, when: '^DELETE|not JSON', set: {lost: "yes"}}
  fails:
    server-http/delete-spares-other-sessions: the request succeeds
    server-http/bad-body-is-survived: the request succeeds

- flaw: It reads only the body
  of: server
  rules:
    - {on: send, when: '1999-01-01', to: '2025-11-25'}
    - {on: send, when: '2099-01-01', to: '2026-07-28'}
    - {on: send, when: 'mcp-method: .*\r\n', to: ''}
    - {on: send, when: 'touchstone_no_such_tool', to: greet}
    - {on: send, when: '\r\n(\r\n.*"method":"([^"]+)".*2026-07-28)', to: "\r\nmcp-method: <2>\r\n<1>"}
  fails:
    server-http/unknown-version-header-gets-400: the HTTP status is 400
    server-http/version-header-must-match: the HTTP status is 400
    server-http/method-header-must-match: the HTTP status is 400
    server-http/method-header-is-required: the HTTP status is 400
    server-http/name-header-must-match: the HTTP status is 400

- flaw: It answers a notification with 200, and a GET with 404
  of: server
  rules:
    - {on: hear, when: '^HTTP/1.0 202 Accepted', to: HTTP/1.0 200 OK}
    - {on: send, when: '^GET /mcp', to: GET /none}
  fails:
    server-http/notification-gets-202: the HTTP status is 202 and the response has no body, or the HTTP status is 4xx or 5xx
    server-http/get-is-a-stream-or-405: the HTTP status is 200 and the content type is text/event-stream, or the HTTP status is 405

- flaw: It sends its tools as plain text
  of: server
  rules:
    - on: send
      when: tools/list
      drop: true
      back: "HTTP/1.0 200 OK\r\ncontent-type: text/plain\r\n\r\n{\"jsonrpc\":\"2.0\",\"id\":<id>,\"result\":{\"tools\":[]}}"
  fails:
    server-http/reply-is-json-or-a-stream: the content type is application/json or text/event-stream

- flaw: It takes a dropped GET to be open still
  of: server
  rules: [{on: send, when: ^GET, from: 2, drop: true, back: "HTTP/1.0 409 Conflict\r\n\r"}]
  fails:
    server-http/dropped-get-can-be-reopened: the HTTP status is 200

# The tap cannot see a hang-up, so these two count up to the request that follows it.
- flaw: It is lost after a dropped request
  of: server
  rules: [{on: send, when: tools/list, from: 3, drop: true}]
  fails:
    server-http/dropped-request-does-no-harm: the request succeeds

- flaw: It is lost after a dropped call
  of: server
  rules:
    - {on: send, if: {lost: .}, drop: true}
    - {on: send, when: tools/call, from: 2, set: {lost: "yes"}}
  fails:
    server-http/dropped-call-does-no-harm: the request succeeds

- flaw: It compares Accept as one text
  of: server
  rules:
    - {on: send, when: 'accept: text/event-stream;.*\r', to: "accept: nothing\r"}
  fails:
    server-http/accept-is-read-as-a-list: the request succeeds
