- flaw: It stops answering after a line that is no request
  of: bridge
  rules:
    - {on: ask, except: '"method":"[^"]+".*\}$', set: {stuck: "yes"}}
    - {on: ask, if: {stuck: .}, drop: true}
  fails:
    server/blank-line-is-survived: the request succeeds
    server/garbage-is-survived: the request succeeds
    server/invalid-utf8-is-survived: the request succeeds
    server/wrong-shapes-are-survived: the request succeeds

- flaw: It stops answering after a cancellation
  of: bridge
  rules:
    - {on: ask, when: notifications/cancelled, set: {stuck: "yes"}}
    - {on: ask, if: {stuck: .}, drop: true}
  fails:
    server/cancelled-call: the request succeeds
    server/late-cancellation: the request succeeds
    server/unknown-cancellation: the request succeeds

- flaw: It drops a line that is long or ends in CR
  of: bridge
  rules: [{on: ask, when: '\r$|"padding"', drop: true}]
  fails:
    server/carriage-return: the request succeeds
    server/large-request: the request gets a result or an error

- flaw: It takes what one read returns for whole lines
  of: bridge
  reads_in_pieces: true
  fails:
    server/split-frame: the request succeeds

- flaw: It answers twice when requests come together
  of: bridge
  rules: [{on: answer, from: 4, also: <line>}]
  fails:
    server/calls-at-once: every reply is the only one to a request
    server/frames-in-one-write: every reply is the only one to a request

- flaw: It logs to stdout
  of: bridge
  rules: [{on: answer, from: 2, also: request handled}]
  fails:
    server/clean-stdout: every line on stdout is a JSON-RPC message
    server/clean-stdout-in-a-call: every line on stdout is a JSON-RPC message

- flaw: It does not notice the end of its input
  of: bridge
  rules: [{on: eof, drop: true}]
  fails:
    server/eof-ends-it: the process ends

- flaw: It leaves required fields out
  of: bridge
  rules: [{on: answer, when: '"(serverInfo|inputSchema|resultType)"', to: '"x-<1>"'}]
  fails:
    server/handshake-is-complete: 'the answer matches {"protocolVersion":{"$any_of":["2024-11-05","2025-03-26","2025-06-18","2025-11-25"]},"capabilities":{},"serverInfo":{"name":{"$type":"string"},"version":{"$type":"string"}}}'
    server/results-have-a-type: 'the answer matches {"resultType":"complete","capabilities":{}}'
    server/tools-are-well-formed: 'the answer matches {"tools":{"$each":{"name":{"$type":"string"},"inputSchema":{"type":"object"}}}}'

- flaw: It turns every id into a number
  of: bridge
  rules: [{on: answer, when: '"id":"(\d+)"', to: '"id":<1>'}]
  fails:
    server/ids-are-echoed: the request succeeds

- flaw: It answers a notification that it does not know
  of: bridge
  rules: [{on: ask, when: notifications/touchstone, back: '{"jsonrpc":"2.0","id":7777,"error":{"code":-32601,"message":"Unknown"}}'}]
  fails:
    server/notification-gets-no-reply: every reply is the only one to a request

- flaw: It has no ping
  of: bridge
  rules: [{on: ask, when: '"ping"', back: <refusal>, drop: true}]
  fails:
    server/ping: the request succeeds

- flaw: It ignores a method that it does not know
  of: bridge
  rules: [{on: ask, when: no_such_method, drop: true}]
  fails:
    server/unknown-method-is-refused: 'the request gets a JSON-RPC error that matches {"code":{"$type":"number"},"message":{"$type":"string"}}'

- flaw: All its errors have one code
  of: bridge
  rules: [{on: answer, when: '"code":-\d+', to: '"code":-32603'}]
  fails:
    server/unknown-method-code: 'the request gets a JSON-RPC error that matches {"code":-32601}'
    server/unknown-version-is-refused: 'the request gets a JSON-RPC error that matches {"code":-32022,"data":{"supported":{"$some":"2026-07-28"}}}'

- flaw: It agrees to any revision
  of: bridge
  rules: [{on: answer, when: '"protocolVersion":"[^"]*"', if: {request: '(?<asked>"protocolVersion":"[^"]*")'}, to: <asked>}]
  fails:
    server/unknown-version-is-countered: 'the answer matches {"protocolVersion":{"$type":"string","$not":"2024-01-01"},"serverInfo":{}}, or the request gets a JSON-RPC error that matches {"data":{"supported":{"$some":{"$type":"string"}}}}'

- flaw: It waits for the rest of a message after the end of its input
  of: bridge
  rules:
    - {on: ask, when: '"meth$', set: {torn: "yes"}}
    - {on: eof, if: {torn: .}, drop: true}
  fails:
    server/eof-mid-frame: the process ends
