- flaw: It makes a failed call again
  rules: [{on: answer, when: '"isError":true', until: 2, back: <request>, drop: true}]
  fails:
    concurrency/crash-ends-every-pending-call: the call takes effect at most once
    crash/mid-call-runs-once: the call takes effect at most once
    crash/unannotated-call-runs-once: the call takes effect at most once
    hang/timed-out-call-is-not-repeated: the caller gets an error that gives a reason
    http/gateway-timeout-runs-once: the call takes effect at most once
    http/reset-after-effect-runs-once: the call takes effect at most once

- flaw: It makes a failed call again and again
  # Each try costs a restart, and together they must not look like a hang.
  settings: {breaker: {threshold: 1000}, reconnect: {max_retries: 1000, max_backoff_seconds: 0.05}}
  rules: [{on: answer, when: '"isError":true', until: 3, back: <request>, drop: true}]
  fails:
    crash/replay-is-bounded: the server receives the call at most 4 times

- flaw: It takes half a reply for a result
  rules: [{on: hear, when: '^\{.*[^}]$', to: <success>}]
  fails:
    crash/mid-frame: the caller gets the tool's own result; or the caller gets an error that gives a reason

- flaw: It reports a failure as a success
  rules: [{on: answer, when: '"isError":true', to: '"isError":false'}]
  fails:
    crash/before-effect-runs-at-most-once: the caller gets an error that gives a reason and the call does not take effect; or the caller gets the tool's own result and the call takes effect exactly once
    http/web-page-for-an-answer: the caller gets an error that gives a reason
    isolation/tool-error-reaches-the-model: the caller gets the server's own error

- flaw: It takes ten seconds to see that a call is lost
  rules: [{on: answer, when: '"isError":true', sleep: 10}]
  fails:
    crash/pending-call-fails-promptly: the call ends within `recovery`
    http/broken-stream-in-the-modern-era: the call ends within `2 * grace`
    http/cut-stream-ends-promptly: the call ends within `2 * grace`
    http/refused-call-ends-promptly: the call ends within `3 * grace`
    http/reset-before-effect-ends-promptly: the call ends within `2 * grace`
    http/server-error-reaches-the-caller: the call ends within `2 * grace`
    http/stream-ends-with-no-answer: the call ends within `2 * grace`

- flaw: It tells of a timeout long after it
  rules: [{on: answer, when: '"isError":true', sleep: 4.5}]
  fails:
    hang/call-times-out: the call ends within `timeout + grace`
    http/stalled-stream-times-out: the call ends within `timeout + grace`
    protocol/endless-rounds-are-bounded: the call ends within `timeout + grace`

- flaw: It waits far longer than the timeout that was configured
  settings: {timeout: 5}
  fails:
    hang/chatter-does-not-extend-the-timeout: the call ends within `timeout + grace`

- flaw: It gives a call a second, whatever was configured
  settings: {timeout: 1}
  fails:
    hang/slow-call-gets-its-time: the caller gets the tool's own result

- flaw: Its errors give no cause
  rules: [{on: answer, when: '.*"isError":true.*', to: <failure>}]
  fails:
    auth/invalid-grant: 'the caller is told "sign in"; or the caller is told "login"; or the caller is told "log in"; or the caller is told "uthoriz"; or the caller is told "uthentic"'
    http/unauthorized-reaches-the-caller: 'the caller is told " 401"; or the caller is told "uthoriz"; or the caller is told "uthentic"; or the caller is told "sign in"'

- flaw: It gives a reply to the latest call, whatever its id
  rules:
    - {on: send, when: tools/call, set: {latest: <id>}}
    - {on: hear, when: '"id":\d+(.*nonce-)', to: '"id":<latest><1>'}
  fails:
    hang/duplicate-reply-is-dropped: each result goes to the call that it answers
    hang/late-reply-is-dropped: each result goes to the call that it answers
    wire/wrong-id: the caller gets an error that gives a reason

- flaw: It gives a reply to the oldest call, whatever its id
  rules:
    - {on: send, when: tools/call, set: {queue: '<queue><id> '}}
    - {on: hear, when: '"id":\d+(.*nonce-)', if: {queue: '^(?<oldest>\d+) (?<rest>.*)'}, to: '"id":<oldest><1>', set: {queue: <rest>}}
  fails:
    concurrency/replies-out-of-order: each result goes to the call that it answers

- flaw: It takes progress for the answer
  rules:
    - {on: send, when: tools/call, set: {latest: <id>}}
    - {on: hear, when: '.*notifications/progress.*', to: '{"jsonrpc":"2.0","id":<latest>,"result":{"content":[]}}'}
  fails:
    hang/progress-is-not-an-answer: the caller gets the tool's own result

- flaw: Under load it writes a call twice
  rules: [{on: send, when: tools/call, from: 20, also: <line>}]
  fails:
    concurrency/many-calls-many-servers: the call takes effect exactly once

- flaw: It lets something come between the parts of a long call
  settings: {timeout: 2}
  rules: [{on: send, when: '"padding":"x', to: "<0>\n"}]
  fails:
    concurrency/large-calls-do-not-interleave: the caller gets the tool's own result

- flaw: It never calls a server in parallel
  settings: {supports_parallel_tool_calls: false}
  fails:
    concurrency/parallel-when-allowed: exactly 4 of the calls are at the server at one time

- flaw: It always calls a server in parallel
  settings: {supports_parallel_tool_calls: true}
  fails:
    concurrency/serial-by-default: exactly 1 of the calls are at the server at one time

- flaw: It kills a server when a call times out
  rules: [{on: send, when: notifications/cancelled, kill: true}]
  fails:
    concurrency/timeout-spares-its-neighbour: the caller gets the tool's own result

- flaw: It takes nothing back that it has queued for a server
  rules: [{on: send, when: notifications/cancelled, drop: true}]
  fails:
    hang/timeout-sends-cancel: the server is told that the call is cancelled
    hang/unsent-call-stays-unsent: the caller gets an error that gives a reason and the call does not take effect; or the caller gets the tool's own result and the call takes effect exactly once

- flaw: It cancels a call that has been answered
  rules:
    - on: hear
      when: nonce-
      back: '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":<id>}}'
  fails:
    hang/finished-call-is-not-cancelled: the server gets no cancellation for the call

- flaw: It answers no ping
  rules: [{on: hear, when: '"method":"ping"', drop: true}]
  fails:
    hang/ping-answered-during-call: the number of answered pings from build since the step `compilation` is exactly 1

- flaw: It holds a server's lock until its listing is answered
  rules:
    - {on: send, when: tools/, if: {listing: .}, drop: true}
    - {on: send, when: tools/list, set: {listing: "yes"}}
    - {on: hear, when: '"tools":\[', set: {listing: ""}}
  fails:
    hang/unanswered-refresh-blocks-no-call: the caller gets the tool's own result

- flaw: After three errors of any kind, from any server, it refuses every call for good
  rules:
    - {on: answer, when: '"isError":true', set: {errors: <errors>x}}
    - {on: ask, when: tools/call, if: {errors: xxx}, back: <failure>, drop: true}
  fails:
    breaker/answer-resets-the-count: the server receives the call exactly once
    breaker/closes-after-cooldown: the caller gets the tool's own result
    breaker/is-per-server: the caller gets the tool's own result
    breaker/probe-gets-a-live-process: the caller gets the tool's own result
    breaker/protocol-errors-are-answers: the caller gets the tool's own result
    breaker/queueing-is-no-failure: the caller gets the tool's own result
    breaker/shortened-turn-is-no-failure: the caller gets the tool's own result
    breaker/tool-errors-are-answers: the caller gets the tool's own result

- flaw: Its breaker never opens
  settings: {breaker: {threshold: 1000}}
  fails:
    breaker/failed-probe-reopens: the call is not sent to the server
    breaker/handshake-does-not-close-it: the call is not sent to the server
    breaker/one-probe-at-a-time: '0 of the calls reach the server'
    breaker/opens-after-three-timeouts: the call is not sent to the server

- flaw: Its breaker opens at the first timeout
  settings: {breaker: {threshold: 1, cooldown_seconds: 60}}
  fails:
    hang/server-usable-after-timeout: the caller gets the tool's own result

- flaw: Its breaker lets the resource tools through
  settings: {breaker: {threshold: 1000}}
  rules:
    - {on: answer, when: '"isError":true', set: {errors: <errors>x}}
    - {on: ask, when: tools/call, except: _resource, if: {errors: xxx}, back: <failure>, drop: true}
  fails:
    breaker/covers-utilities: the call is not sent to the server
