- flaw: It silently drops a line that is not quite as it expects
  rules: [{on: hear, when: '^\xEF|^working|\r$|\[\[\[\[|"id":"|\xE9|\\ud83d|NaN', drop: true}]
  fails:
    wire/byte-order-mark: the call ends within `grace`
    wire/carriage-return: the call ends within `grace`
    wire/deep-nesting: the call ends within `grace`
    wire/flawed-tool-list: the model is offered files/read
    wire/id-as-string: the call ends within `grace`
    wire/invalid-utf8: the call ends within `grace`
    wire/lone-surrogate: the call ends within `grace`
    wire/not-a-number: the call ends within `grace`
    wire/text-before-reply: the call ends within `grace`

- flaw: A line that is no message ends its connection
  rules: [{on: hear, when: '^[^{]', kill: true}]
  fails:
    isolation/noise-on-stdout: the model is offered chatty/echo

- flaw: A long line ends its connection for good
  rules:
    - {on: hear, when: filler, set: {choked: "yes"}, kill: true}
    - {on: start, if: {choked: .}, kill: true}
  fails:
    wire/large-reply: the caller gets the tool's own result

- flaw: It is very slow to read a long line
  rules: [{on: hear, when: filler, sleep: 15}]
  fails:
    wire/huge-reply-is-linear: the call ends within `15s`

- flaw: It subscribes to changes once
  rules: [{on: send, when: subscriptions/listen, from: 2, drop: true}]
  fails:
    protocol/unanswered-subscription-is-retried: the model is offered shop/orders

- flaw: It stops hearing of changes once it has met an older server
  rules:
    - {on: send, when: '"initialize"', set: {older: "yes"}}
    - {on: hear, when: list_changed, if: {older: .}, drop: true}
  fails:
    protocol/changes-of-a-server-of-both-eras: the model is offered dual/extra

- flaw: It speaks only the modern revision
  rules: [{on: send, when: '"initialize"', back: <refusal>, drop: true}]
  fails:
    protocol/both-eras-at-once: the model is offered modern/echo, earlier/echo and dual/echo

- flaw: It falls back to the older handshake only after "method not found"
  rules:
    - {on: hear, when: '"code":-32601', set: {older-<server>: "yes"}}
    - {on: send, when: '"initialize"', if: {older-<server>: ^$}, back: <refusal>, drop: true}
  fails:
    protocol/probe-gets-an-odd-answer: the model is offered picky/echo and failing/echo
    protocol/probe-is-ignored: the model is offered quiet/echo
    protocol/probe-kills-the-server: the model is offered fragile/echo

- flaw: It gives up a server that meets its probe with a 500
  rules:
    - {on: hear, when: '^HTTP\S+ 500', set: {failed-<server>: "yes"}}
    - {on: send, if: {failed-<server>: .}, drop: true}
  fails:
    protocol/probe-meets-an-http-fault: the model is offered failing/echo and resetting/echo

- flaw: It does not know the first revision
  rules: [{on: hear, when: 2024-11-05, to: 1999-01-01}]
  fails:
    protocol/first-revision: the model is offered old/echo

- flaw: Its headers name its own revision, and not the agreed one
  over: "2025-06-18"
  rules: [{on: send, when: 'mcp-protocol-version: 2025-\S+', to: 'mcp-protocol-version: 2025-11-25'}]
  fails:
    protocol/older-revisions: old sees the host break no rule of the protocol

- flaw: It states its capabilities only once
  rules: [{on: send, when: '(tools/call.*)/clientCapabilities', to: <1>/left-out}]
  fails:
    protocol/modern-requests-are-whole: modern sees the host break no rule of the protocol

- flaw: It repeats no argument in a header
  rules: [{on: send, when: 'mcp-param-.*\n', to: ""}]
  fails:
    protocol/arguments-are-mirrored: database sees the host break no rule of the protocol

- flaw: It takes an interim result for the answer
  rules: [{on: hear, when: '.*input_required.*', to: <success>}]
  fails:
    protocol/interim-result-is-followed-up: the caller gets the tool's own result; or the caller gets an error that gives a reason

- flaw: It does not try a handshake again without the field that was refused
  rules: [{on: hear, when: Unrecognized field, kill: true}]
  fails:
    sampling/strict-server-gets-a-handshake: the model is offered strict/echo

- flaw: It hides whatever holds "sk-"
  rules: [{on: answer, when: 'sk-\w+', to: '[REDACTED]'}]
  fails:
    secrets/ordinary-words-are-kept: 'the caller is told "task-list: disk-full in production, monkey=1"'

- flaw: It sets the revision's header from a constant
  rules: [{on: send, when: 'mcp-protocol-version: 2025-\S+', to: 'mcp-protocol-version: 2025-11-25'}]
  fails:
    protocol/lower-offer-is-kept-or-refused: 'every message like {"method":{"$matches":"^tools/"}} to old matches {"http":{"headers":{"mcp-protocol-version":{"$any_of":["2025-06-18",null]}}}}'
