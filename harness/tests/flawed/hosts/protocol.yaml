# Messages

- flaw: It writes null for parameters that it does not have
  only: {cause: breaks-the-schema, sample: protocol/}
  rules: [{on: send, when: '"method":"notifications/initialized"', to: '<0>,"params":null'}]
  fails:
    protocol/frames-match-the-schema: every frame matches the JSON Schema of its revision

- flaw: It turns the id into a string when it cancels
  rules: [{on: send, when: '"requestId":(\d+)', to: '"requestId":"<1>"'}]
  fails:
    protocol/cancellations-are-well-formed: search sees the host break no rule of the protocol

- flaw: It sends a notification as it sends a request
  rules:
    - {on: send, when: '"method":"notifications/initialized"', to: '"id":99,<0>'}
  fails:
    protocol/ids-are-not-reused: api sees the host break no rule of the protocol

- flaw: It names a key of `_meta` as it names its variables
  rules: [{on: send, when: '"_meta":\{', to: '<0>"_request_source":"cli","traceparent":"trace-1",'}]
  fails:
    protocol/own-keys-are-well-formed: 'every message like {"params":{"_meta":{}}} to api matches {"params":{"_meta":{"$keys":{"$each":{"$matches":"^([^/]*/)?([A-Za-z0-9]([A-Za-z0-9._-]*[A-Za-z0-9])?)?$"}}}}}'
    protocol/modern-keys-are-well-formed: 'every message like {"params":{"_meta":{"$has":"traceparent"}}} to api matches {"params":{"_meta":{"traceparent":{"$matches":"^[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}"}}}}'

- flaw: It takes an empty capability for a missing one
  rules: [{on: hear, when: '"tools":\{\}', to: ""}]
  fails:
    protocol/additions-do-no-harm: the model is offered terse/echo and rich/echo

- flaw: It does not read the revision in the server's answer
  rules: [{on: hear, when: "1999-12-31", to: "2025-11-25"}]
  fails:
    protocol/unknown-revision-is-refused: the model is never offered alien/echo

- flaw: It gives its own version as the protocol's
  rules: [{on: send, when: '"protocolVersion":"2025-11-25"', to: '"protocolVersion":"1.0"'}]
  fails:
    protocol/agreed-revision-is-kept: 'every message like {"method":"initialize"} to api matches {"params":{"protocolVersion":{"$matches":"^20\\d\\d-\\d\\d-\\d\\d$"}}}'

- flaw: It demands the revision that it asked for
  rules: [{on: hear, when: '"protocolVersion":"2025-0\d-\d\d"', to: '"protocolVersion":"unsupported"'}]
  fails:
    protocol/older-servers-are-used: the model is offered spring/echo and summer/echo

- flaw: It does not read `resultType`
  rules: [{on: hear, when: '"resultType":"hologram"', to: '"resultType":"complete"'}]
  fails:
    protocol/result-types: the caller gets an error that gives a reason

- flaw: It answers a server's requests in every revision
  rules: [{on: hear, when: '"method":"roots/list"', back: <refusal>, drop: true}]
  fails:
    protocol/modern-host-sends-no-response: 'the number of messages like {"id":"q-1"} to confused is 0'

- flaw: It sends a call again if its error speaks of a session
  rules: [{on: answer, when: 'session not found', until: 1, back: <request>, drop: true}]
  fails:
    protocol/errors-are-taken-at-their-code: the call takes effect exactly once
    http/words-in-a-refusal-repeat-nothing: the call takes effect exactly once

- flaw: It checks every result against the outputSchema, errors too
  rules: [{on: hear, when: outputSchema, set: {typed: "yes"}}, {on: answer, when: '"text":"The server refuses[^"]*"', if: {typed: .}, to: '"text":"No structured content."'}]
  fails:
    protocol/errors-of-any-shape-arrive: the caller gets the server's own error

- flaw: It writes a mirrored boolean as its language does
  rules: [{on: send, when: 'mcp-param-dry: false', to: 'mcp-param-dry: False'}]
  fails:
    protocol/mirrored-values-are-encoded: 'every message like {"params":{"arguments":{"case":1,"shard":-42,"dry":false}}} to database matches {"http":{"headers":{"mcp-param-shard":"-42","mcp-param-dry":"false"}}}'

# Schemas and lists

- flaw: It reads every outputSchema as draft-07
  rules: [{on: hear, when: '"prefixItems":\[.*?\],', to: ""}]
  fails:
    schema/output-is-read-in-its-dialect: the caller gets the tool's own result

- flaw: It compiles every schema when it lists, and loses the list if one fails
  rules: [{on: hear, when: 'urn:example:dialect', to: '", '}]
  fails:
    schema/unknown-dialect-does-no-harm: the model is offered maps/ping

- flaw: It does not read outputSchema
  rules: [{on: hear, when: '"outputSchema"', to: '"x"'}]
  fails:
    schema/wrong-output-is-not-passed-off: 'the caller gets an error that gives a reason; or the caller''s result matches {"structuredContent":null}'

- flaw: It takes an empty page for the last
  rules: [{on: hear, when: '("tools":\[\]),"nextCursor":"(\\.|[^"])*"', to: <1>}]
  fails:
    list-changed/pages-of-any-size: the model is offered long/t13, long/t25, sparse/c and sparse/g

- flaw: It goes on with its cursor after a restart
  rules:
    - {on: send, when: '"cursor":("(\\.|[^"])*")', set: {cursor: <1>}}
    - {on: start, from: 2, set: {restarted: "yes"}}
    - {on: send, when: '("method":"tools/list","params":)\{\}', if: {restarted: .}, to: '<1>{"cursor":<cursor>}'}
  fails:
    list-changed/cursor-ends-with-its-session: api sees the host break no rule of the protocol

- flaw: It reads a list into types that have no null
  rules: [{on: hear, when: '"tools":\[', omit: '":null'}]
  fails:
    wire/nulls-for-absent-fields: the model is offered nully/echo

- flaw: It takes a blank line for the end of its input
  rules: [{on: hear, when: '^$', kill: true}]
  fails:
    wire/frames-in-any-layout: the caller gets the tool's own result

# HTTP

- flaw: It looks for `data:` with a space after it
  settings: {timeout: 2}
  rules: [{on: hear, when: '^data:\S', drop: true}]
  fails:
    http/events-in-every-form: the caller gets the tool's own result

- flaw: It parses the data of every event as a message, and gives up if that fails
  rules: [{on: hear, when: '^data: 2026', kill: true}]
  fails:
    http/other-events-are-skipped: the host stays up and answers every request

- flaw: It compares the whole content type
  rules: [{on: hear, when: 'application/json;', set: {unknown: "yes"}}, {on: hear, when: '^\{', if: {unknown: .}, drop: true}]
  fails:
    http/json-of-any-spelling: the caller gets the tool's own result

- flaw: It does not decode a body
  rules: [{on: hear, when: 'content-encoding: \w+\r\n', to: ""}]
  fails:
    http/accepted-encoding-is-decoded: the caller gets the tool's own result
    http/gzip-is-decoded: the caller gets the tool's own result

- flaw: It keeps no cookies
  rules: [{on: hear, when: 'set-cookie: [^\r]*\r\n', to: ""}]
  fails:
    http/cookies-are-returned: 'every message like {"method":"tools/call"} to api matches {"http":{"headers":{"cookie":{"$contains":"route=b7"}}}}'

- flaw: It sends no User-Agent
  rules: [{on: send, when: 'user-agent: [^\r]*\r\n', to: ""}]
  fails:
    http/requests-pass-a-firewall: 'every message to api matches {"http":{"headers":{"user-agent":{"$at_least":1}}}}'

- flaw: It keeps one session id for all its servers
  rules:
    - {on: hear, when: 'mcp-session-id: ([^\r]*)', set: {session: <1>}}
    - {on: send, when: 'HTTP/1.1\r\n', except: 'mcp-session-id|initialize"|server/discover', if: {session: .}, to: "<0>mcp-session-id: <session>\r\n"}
  fails:
    http/stateless-server-is-used: 'the number of messages like {"http":{"headers":{"mcp-session-id":{"$contains":"session"}}}} to plain is 0'

- flaw: It sets the revision's header on POSTs only
  rules: [{on: send, when: '(?s)^(GET .*)mcp-protocol-version: [^\r]*\r\n', to: <1>}]
  fails:
    http/every-request-has-its-headers: 'every message like {"http":{"headers":{"$has":"mcp-session-id"}}} to api matches {"http":{"headers":{"mcp-protocol-version":{"$type":"string"}}}}'

- flaw: It drops a session without a DELETE
  rules: [{on: send, when: ^DELETE, drop: true}]
  fails:
    http/session-is-ended: 'the number of messages like {"http":{"method":"DELETE","headers":{"$has":"mcp-session-id"}}} to api is at least 1'

- flaw: It does not read a stream's `retry` field
  rules: [{on: hear, when: '^retry:', drop: true}]
  fails:
    http/retry-field-is-heeded: 'the number of messages like {"http":{"headers":{"last-event-id":"paused"}}} to builder is 0'

- flaw: It parses the body of every response that is labelled as JSON
  rules: [{on: hear, when: '(?s)^(HTTP\S+) 202(.*application/json)', to: <1> 500<2>}]
  fails:
    http/notification-may-get-any-success: the model is offered typed/echo

- flaw: It reads no body after an error status
  rules: [{on: hear, when: '^\{.*"error"', drop: true}]
  fails:
    http/error-body-reaches-the-caller: the caller gets the server's own error

- flaw: It parses Retry-After as a number, and dies if it is none
  rules: [{on: hear, when: 'retry-after: \D', kill: true}]
  fails:
    http/retry-after-in-any-form: the host stays up and answers every request

# Config

- flaw: It fills in only the plain form of a variable
  rules: [{on: config, when: '\$\{(\w+):-', to: '$ {<1>:-'}]
  fails:
    config/default-for-an-unset-variable: 'cloud is started with TS_REGION="eu" and TS_ZONE="b"'

- flaw: It skips the keys that it does not know
  rules: [{on: config, when: '"tools\xc2\xa0":\{.*?\}', to: '"enabled":true'}]
  fails:
    config/invisible-character-is-reported: 'the model is never offered files/delete; or the host''s stderr singles out "files"'

# Connections

- flaw: It reads a response to its end before it looks for the answer
  settings: {timeout: 4}
  rules: [{on: hear, when: all done, drop: true}]
  fails:
    http/open-stream-holds-no-call: 'the caller is told "all done"'

- flaw: It lists all that a server declares when it connects, and gives up if a part fails
  rules:
    - {on: hear, when: '"capabilities":\{.*"prompts"', back: '{"jsonrpc":"2.0","id":"p","method":"prompts/list"}', drop: true}
    - {on: hear, when: '"id":"p","error"', kill: true}
  fails:
    isolation/failing-extras-cost-no-tools: the model is offered boastful/echo

- flaw: It writes to a connection that the server has closed
  rules:
    - {on: hear, when: "connection: close", set: {closed: "yes"}}
    - {on: send, when: tools/call, if: {closed: .}, set: {closed: ""}, drop: true}
  fails:
    http/closed-connection-is-replaced: the caller gets the tool's own result

- flaw: It follows a 307, and no other redirect
  rules: [{on: hear, when: '^(HTTP\S+) 308', to: <1> 400}]
  fails:
    http/permanent-redirect-is-followed: the caller gets the tool's own result

- flaw: It gives a server with variables of its own no others
  rules: [{on: config, when: '"command":("[^"]*"),"args":\[([^\]]*\],"env")', to: '"command":"env","args":["-u","PATH",<1>,<2>'}]
  fails:
    process/path-and-home-are-kept: 'keyed is started with HOME="set" and PATH="set"'

- flaw: Its safe set of variables has no proxy settings
  rules: [{on: config, when: '"command":("[^"]*"),"args":\[', to: '"command":"env","args":["-u","HTTPS_PROXY",<1>,'}]
  fails:
    process/proxy-settings-are-passed-on: 'api is started with HTTPS_PROXY="set", NODE_EXTRA_CA_CERTS="set" and NO_PROXY="set"'

- flaw: Its validator loads remote references
  rules:
    - on: hear
      when: '"\$ref":"http://127\.0\.0\.1:(?<port>\d+)(?<path>[\w/.-]+)"'
      fetch: {port: <port>, request: "GET <path> HTTP/1.0\r\n\r\n"}
  fails:
    schema/remote-reference-is-not-fetched: 'the number of messages like {"http":{"path":{"$contains":".json"}}} to api is 0'

- flaw: It runs out of memory when a result has many values
  rules: [{on: hear, when: '"rows":\[\{"a"', kill: true}, {on: answer, when: isError.:true, kill: true}]
  fails:
    wire/many-small-rows: the host stays up and answers every request

- flaw: It takes a text under `args` for one argument, and says nothing of a server that exits
  rules: [{on: config, when: '"args":("(\\.|[^"\\])*")', to: '"args":[<1>]'}, {on: log, drop: true}]
  fails:
    config/arguments-as-one-text: 'the model is offered files/read; or the host''s stderr singles out "files"'

- flaw: It posts its answers through a client that has no Accept header set
  rules: [{on: send, when: '(?s)^(POST .*)accept: [^\r]*(\r\n.*"result":\{\})', to: "<1>accept: */*<2>"}]
  fails:
    http/every-request-has-its-headers: 'every message like {"$has":"jsonrpc"} to api matches {"http":{"headers":{"accept":{"$all_of":[{"$contains":"application/json"},{"$contains":"text/event-stream"}]}}}}'
