- flaw: It makes a failed call again
  rules: [{on: answer, when: '"isError":true', until: 2, back: <request>, drop: true}]
  fails:
    concurrency/crash-ends-every-pending-call: the call takes effect at most once
    crash/mid-call-runs-once: the call takes effect at most once
    crash/unannotated-call-runs-once: the call takes effect at most once
    hang/timed-out-call-is-not-repeated: the call takes effect at most once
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

- flaw: It gives a call a second, whatever was configured
  settings: {timeout: 1}
  fails:
    hang/slow-call-gets-its-time: the caller gets the tool's own result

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
    - {on: send, when: '"arguments":', to: '"_meta":{"progressToken":<id>},<0>'}
    - {on: hear, when: '.*notifications/progress.*', to: '{"jsonrpc":"2.0","id":<latest>,"result":{"content":[]}}'}
  fails:
    hang/progress-is-not-an-answer: the caller gets the tool's own result; or the caller gets an error that gives a reason

- flaw: It takes the progress that its caller wants for the answer
  rules:
    - {on: send, when: tools/call, set: {latest: <id>}}
    - {on: hear, when: '.*notifications/progress.*', to: '{"jsonrpc":"2.0","id":<latest>,"result":{"content":[]}}'}
  fails:
    hang/relayed-progress-is-not-an-answer: the caller gets the tool's own result; or the caller gets an error that gives a reason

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
    - {on: answer, when: '"isError":true|"error":', set: {errors: <errors>x}}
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

- flaw: It reports an order that was lost as a success
  rules: [{on: answer, when: '"isError":true', if: {request: order}, to: '"isError":false'}]
  fails:
    crash/before-effect-runs-at-most-once: the caller gets an error that gives a reason and the call does not take effect; or the caller gets the tool's own result and the call takes effect exactly once

- flaw: Its timeout does not cover a stream that has begun, or further rounds
  rules: [{on: answer, when: '"isError":true', if: {request: __(order|build)}, sleep: 4.5}]
  fails:
    http/stalled-stream-times-out: the call ends within `timeout + grace`
    protocol/endless-rounds-are-bounded: the call ends within `timeout + grace`

- flaw: Any message from the server puts the timeout off
  rules:
    - {on: hear, when: notifications/message, set: {chatter: "yes"}}
    - {on: answer, when: '"isError":true', if: {chatter: .}, sleep: 4.5}
  fails:
    hang/chatter-does-not-extend-the-timeout: the call ends within `timeout + grace`

- flaw: It meets a refusal of its credentials with more tries
  rules: [{on: answer, when: '"isError":true', until: 4, back: <request>, drop: true}]
  fails:
    http/unauthorized-reaches-the-caller: the server receives the call at most 3 times

- flaw: It holds a call while it waits for a new sign-in
  rules: [{on: answer, when: '"isError":true', sleep: 7}]
  fails:
    auth/invalid-grant: the call ends within `2 * grace`

- flaw: It sends a call again when the server has died under it
  rules: [{on: answer, when: was lost during the call, until: 1, back: <request>, drop: true}]
  only: {cause: runs-calls-twice, sample: crash/unannotated}
  fails:
    crash/unannotated-call-runs-once: the call takes effect at most once

- flaw: It never times a call out
  settings: {timeout: 3600}
  only: {cause: ignores-the-timeout, sample: hang/time}
  fails:
    hang/call-times-out: the call ends within `timeout + grace`

- flaw: It drops images
  rules: [{on: answer, when: '"type":"image"', omit: '"type":"image"'}]
  only: {cause: drops-content, sample: content/image}
  fails:
    content/image: the caller gets the tool's own result

- flaw: A crash fails the calls in its queue too
  rules:
    - {on: ask, when: tools/call, set: {open: <open>x}}
    - {on: answer, when: content, if: {open: '^x(?<rest>.*)'}, set: {open: <rest>}}
    - {on: end, if: {open: xxx}, set: {crashed: "yes"}}
    - {on: answer, when: '.*nonce-.*', if: {crashed: .}, to: <failure>}
  fails:
    concurrency/queue-survives-a-crash: the caller gets the tool's own result

- flaw: Its breaker opens once, and lets every call through after the cooldown
  settings: {breaker: {threshold: 1000}}
  rules:
    - {on: answer, when: timed out, set: {errors: <errors>x}}
    - {on: answer, when: timed out, from: 3, until: 3, after: 0.8, set: {errors: over}}
    - {on: ask, when: tools/call, if: {errors: ^xxx}, back: <failure>, drop: true}
  fails:
    breaker/failed-probe-reopens: the call is not sent to the server
    breaker/one-probe-at-a-time: '0 of the calls reach the server'

- flaw: A handshake resets the count of its breaker
  settings: {breaker: {threshold: 1000}}
  rules:
    - {on: hear, when: serverInfo, set: {errors: ""}}
    - {on: answer, when: timed out, set: {errors: <errors>x}}
    - {on: ask, when: tools/call, if: {errors: xxx}, back: <failure>, drop: true}
  fails:
    breaker/handshake-does-not-close-it: the call is not sent to the server

- flaw: It does nothing else while it writes a long call
  rules: [{on: ask, when: '"padding":"x', sleep: 5}]
  fails:
    isolation/full-pipe: the call ends within `grace`
