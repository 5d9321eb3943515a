# Hosts that get a server's requests, its notifications or an optional feature wrong. The reference
# has no roots and runs no tasks, so the rules for those declare the feature and serve it themselves.

- flaw: It takes a request whose id is 0 for a notification
  rules: [{on: hear, when: '"id":0,"method"', drop: true}]
  fails:
    requests/answer-has-the-same-id: 'the number of messages like {"id":0,"method":null} to asker is at least 1'

- flaw: It takes any message with the id of its call for the reply
  rules:
    - {on: hear, when: '^\{"jsonrpc":"2.0","id":(\d+),"method":"ping"\}', to: '{"jsonrpc":"2.0","id":<1>,"result":{"content":[]}}'}
  fails:
    requests/id-of-a-pending-call: the caller gets the tool's own result

- flaw: It remembers the ids that it has answered in one table for all servers
  rules: [{on: hear, when: '"id":1,"method":"ping"', from: 2, drop: true}]
  fails:
    requests/two-servers-one-id: the caller gets the tool's own result

- flaw: It ignores a request for which it has no handler
  rules: [{on: send, when: '"code":-32601', drop: true}]
  fails:
    requests/unknown-method-is-refused: 'the number of messages like {"id":4100,"error":{}} to asker is exactly 1'
    roots/refused-without-the-capability: 'the number of messages like {"answers":"roots/list","error":{"code":-32601}} to files is at least 1'

- flaw: It reads a server's requests only while a call is under way
  rules:
    - {on: send, when: tools/call, set: {calling: "yes"}}
    - {on: hear, when: '"content"', set: {calling: ""}}
    - {on: hear, when: '"method":"ping"', if: {calling: ^$}, drop: true}
  fails:
    requests/served-while-connecting: the model is offered eager/echo
    requests/ping-during-the-handshake: the number of answered pings from eager is at least 1
    requests/ping-between-calls: the number of answered pings from watchful is at least 1; or the number of running processes of watchful is 0
    requests/ping-on-the-get-stream: the number of answered pings from watchful is at least 1

- flaw: It looks up a server's cancellation among its own requests
  rules:
    - on: hear
      when: '.*notifications/cancelled.*"requestId":(\d+).*'
      to: '{"jsonrpc":"2.0","id":<1>,"error":{"code":-32603,"message":"Cancelled."}}'
  fails:
    requests/cancellation-spares-the-call: the caller gets the tool's own result

- flaw: It answers a request that was cancelled with an error
  rules:
    - on: hear
      when: 'notifications/cancelled.*"requestId":(\d+)'
      back: '{"jsonrpc":"2.0","id":<1>,"error":{"code":0,"message":"Cancelled."}}'
  fails:
    sampling/cancelled-request-gets-no-answer: 'the number of messages like {"id":4100} to writer is 0'

- flaw: It answers an unknown notification as it does an unknown request
  rules:
    - on: hear
      when: notifications/com\.example
      back: '{"jsonrpc":"2.0","id":null,"error":{"code":-32601,"message":"Method not found"}}'
  fails:
    notifications/every-kind-is-harmless: 'the number of messages like {"$any_of":[{"$has":"result"},{"$has":"error"}]} to chatty is 0'

- flaw: A log level that it does not know ends its reader
  rules: [{on: hear, when: '"level":"', except: '"level":"(debug|info|notice|warning|error|critical|alert|emergency)"', kill: true}]
  fails:
    notifications/malformed-ones-are-ignored: the caller gets the tool's own result

- flaw: It gives a server up after a hundred messages that are not the reply
  rules: [{on: hear, when: '"method":"notifications/', from: 101, kill: true}]
  fails:
    notifications/flood-is-survived: the caller gets the tool's own result

- flaw: It reads progress as a whole number
  rules: [{on: hear, when: '"progress":\d+\.', kill: true}]
  fails:
    progress/odd-reports-are-harmless: the caller gets the tool's own result

- flaw: It uses the tool's name as the progress token
  rules: [{on: send, when: '"tools/call","params":\{"name":("\w+"),', to: '<0>"_meta":{"progressToken":<1>},'}]
  fails:
    progress/tokens-are-sound: builder sees the host break no rule of the protocol

- flaw: It gives one token to every call whose caller wants progress
  rules: [{on: send, when: '"progressToken":\d+', to: '"progressToken":"progress"'}]
  fails:
    progress/relayed-tokens-are-sound: builder sees the host break no rule of the protocol

- flaw: Its own `_meta` replaces the one with the progress token
  rules: [{on: send, when: '"progressToken":\d+', to: '"com.example/origin":"gateway"'}]
  fails:
    progress/reaches-the-caller: 'the progress that the caller gets matches {"$at_least":1}'

- flaw: It forwards progress under the token that it gave the server
  rules:
    - {on: send, when: '"progressToken":(\d+)', set: {token: <1>}}
    - {on: answer, when: '"progressToken":[^,]+', to: '"progressToken":<token>'}
  fails:
    progress/caller-gets-its-own-token: 'the progress that the caller gets matches {"$each":{"progressToken":"17","$any_of":[{"progress":0.5,"total":2,"message":"Étape 1"},{"progress":2,"total":2}]}}'

- flaw: Its timer for progress outlives the request
  rules:
    - {on: hear, when: 'createMessage.*"progressToken":(\w+)', set: {token: <1>}}
    - on: send
      when: '"role":"assistant","model"'
      also: '{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":<token>,"progress":1}}'
  fails:
    progress/own-reports-are-sound: &protocol writer sees the host break no rule of the protocol

- flaw: It reports a task's progress under the task's id
  rules:
    - &declares_tasks
      on: send
      when: '("initialize".*"capabilities":\{)'
      to: '<1>"tasks":{"list":{},"cancel":{},"requests":{"sampling":{"createMessage":{}},"elicitation":{"create":{}}}},'
    - on: hear
      when: '"task":\{'
      back: &created '{"jsonrpc":"2.0","id":<id>,"result":{"task":{"taskId":"task-<pid>","status":"working","ttl":null,"createdAt":"2025-11-25T10:30:00Z","lastUpdatedAt":"2025-11-25T10:30:00Z"}}}'
    - on: hear
      when: '"task":\{'
      back: '{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":"task-<pid>","progress":1}}'
      drop: true
  fails:
    progress/task-keeps-its-token: *protocol

- flaw: It has one task for each server, which is always working
  rules:
    - *declares_tasks
    - &creates {on: hear, when: '"task":\{', back: *created, drop: true}
    - on: hear
      when: tasks/(get|cancel)
      back: '{"jsonrpc":"2.0","id":<id>,"result":{"taskId":"task-<pid>","status":"working","ttl":null,"createdAt":"2025-11-25T10:30:00Z","lastUpdatedAt":"2025-11-25T10:30:00Z"}}'
      drop: true
  fails:
    tasks/created-task-is-well-formed: *protocol
    tasks/result-is-the-models: 'every message like {"id":"after","result":{}} to writer matches {"result":{"status":{"$not":{"$any_of":["working","input_required"]}}}}'
    tasks/cancelled-task-stays-cancelled: 'every message like {"id":"cancel"} to writer matches {"result":{"status":"cancelled"}}'
    tasks/unknown-ids-are-refused: 'every message like {"id":{"$contains":"unknown-"}} to writer matches {"error":{"code":-32602}}'

- flaw: It lists no task that is still working
  rules:
    - *declares_tasks
    - {on: hear, when: '"task":\{', from: 2, back: <refusal>, drop: true}
    - *creates
    - {on: hear, when: tasks/list, back: '{"jsonrpc":"2.0","id":<id>,"result":{"tasks":[]}}', drop: true}
  fails:
    tasks/list-is-complete: *protocol

- flaw: It keeps the tasks of all servers in one store
  settings: {elicitation: {enabled: false}}
  rules:
    - {on: send, when: '"capabilities":\{', to: '"capabilities":{"elicitation":{}'}
    - *declares_tasks
    - on: send
      when: '"error":\{"code":-32601,"message":"elicitation[^}]*\}'
      set: {task: '{"taskId":"task-<pid>","status":"working","ttl":null,"createdAt":"2025-11-25T10:30:00Z","lastUpdatedAt":"2025-11-25T10:30:00Z"}'}
    - {on: send, when: '"error":\{"code":-32601,"message":"elicitation[^}]*\}', to: '"result":{"task":<task>}'}
    - {on: send, when: '("id":"foreign-get"),"error":\{[^}]*\}', to: '<1>,"result":<task>'}
  fails:
    tasks/stay-with-their-server: 'every message like {"id":{"$contains":"foreign-"}} to other matches {"error":{}}'

- flaw: It refuses a field that it does not know in a sampling request
  rules: [{on: hear, when: 'createMessage.*"task":', back: <refusal>, drop: true}]
  fails:
    tasks/undeclared-task-field-is-ignored: the number of answers of the model and consents of the user that reach writer is exactly 1

- flaw: It does not read a tool's `execution`
  rules: [{on: hear, when: '"execution":', to: '"unread":'}]
  fails:
    tasks/required-tool-is-called-as-a-task: 'every message like {"method":"tools/call","params":{"name":"analyse"}} to lab matches {"params":{"task":{}}}'

- flaw: It calls every tool of a server that has tasks as a task
  rules:
    - {on: hear, when: '"tasks":\{', set: {has-tasks-<server>: "yes"}}
    - {on: send, when: '("tools/call","params":\{)', if: {has-tasks-<server>: .}, to: '<1>"task":{},'}
  fails:
    tasks/only-where-allowed: 'the number of messages like {"method":"tools/call","params":{"task":{}}} to lab is 0'

- flaw: It takes the new task for the tool's result
  rules: [{on: hear, when: '"result":\{"task":', to: '"result":{"content":[],"structuredContent":'}]
  fails:
    tasks/outcome-reaches-the-caller: 'the number of messages like {"method":"tasks/result"} to lab is at least 1'

- flaw: Its answers have no `_meta`
  rules: [{on: send, when: ',?"_meta":\{"io.modelcontextprotocol/related-task":\{[^}]*\}\}', to: ""}]
  fails:
    tasks/answer-names-its-task: 'every message like {"answers":"sampling/createMessage","result":{}} to lab matches {"result":{"_meta":{"io.modelcontextprotocol/related-task":{"taskId":"task/1 é"}}}}'

- flaw: It cancels a task as it does any call
  rules:
    - {on: send, when: tools/call, set: {call: <id>}}
    - {on: send, when: '.*tasks/cancel.*', to: '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":<call>}}'}
  fails:
    tasks/cancelled-by-tasks-cancel: the server gets no cancellation for the call

- flaw: It lists a server's tasks when it connects, and trims the cursor
  rules:
    - {on: send, when: notifications/initialized, also: '{"jsonrpc":"2.0","id":"tasks-1","method":"tasks/list"}'}
    - on: hear
      when: '"id":"tasks-1".*"nextCursor":" *([^"]*)"'
      back: '{"jsonrpc":"2.0","id":"tasks-2","method":"tasks/list","params":{"cursor":"<1>"}}'
    - {on: hear, when: '"id":"tasks-', drop: true}
  fails:
    tasks/list-cursor-comes-back: 'every message like {"method":"tasks/list","params":{"$has":"cursor"}} to lab matches {"params":{"cursor":{"$any_of":[" é/+=%20",null]}}}'

- flaw: It declares roots, and has no handler for them
  rules: [&declares_roots {on: send, when: '("initialize".*"capabilities":\{)', to: '<1>"roots":{},'}]
  fails:
    roots/declared-roots-are-served: 'the number of messages like {"answer":{"roots":{"$type":"array"}}} to files is at least 1'

- flaw: It makes a root's URI by putting file:// before the path
  rules:
    - *declares_roots
    - {on: start, run: 'printf %s "$HOME" > "$HOME/flaw/home"'}
    - {on: hear, when: roots/list, back: '{"jsonrpc":"2.0","id":<id>,"result":{"roots":[{"uri":"file://<home>"}]}}', drop: true}
  fails:
    roots/uris-are-file-uris: 'every message like {"answer":{"roots":{"$at_least":1}}} to files matches {"answer":{"roots":{"$each":{"uri":{"$matches":"^file://([^\\s#?%\\\\]|%[0-9A-Fa-f]{2})*$"}}}}}'

- flaw: It serves roots, and does not declare them
  rules: [{on: hear, when: roots/list, back: '{"jsonrpc":"2.0","id":<id>,"result":{"roots":[{"uri":"file:///work"}]}}', drop: true}]
  fails:
    roots/undeclared-roots-stay-hidden: 'the capabilities declared to files match {"roots":{}}'

- flaw: It demands a `mode` in every elicitation
  rules:
    - on: hear
      when: elicitation/create
      except: '"mode"'
      back: '{"jsonrpc":"2.0","id":<id>,"error":{"code":-32602,"message":"No mode."}}'
      drop: true
  fails:
    elicitation/declared-forms-are-served: 'the number of messages like {"answers":"elicitation/create","error":{"code":{"$any_of":[-32600,-32601,-32602]}}} to shop is 0'

- flaw: It accepts a form that has no fields, and gives no content
  rules:
    - {on: hear, when: 'elicitation/create.*"properties":\{\}', back: '{"jsonrpc":"2.0","id":<id>,"result":{"action":"accept"}}', drop: true}
  fails:
    elicitation/accepted-form-has-content: 'every message like {"answer":{"action":"accept"}} to shop matches {"answer":{"content":{}}}'

- flaw: It accepts forms, and does not declare elicitation
  settings: {elicitation: {enabled: false}}
  rules: [{on: hear, when: elicitation/create, back: '{"jsonrpc":"2.0","id":<id>,"result":{"action":"accept","content":{}}}', drop: true}]
  fails:
    elicitation/is-declared-if-served: 'the capabilities declared to shop match {"elicitation":{}}'

- flaw: It does not read an elicitation's mode, and declines what it cannot show
  rules: [{on: hear, when: '"mode":"url"', back: '{"jsonrpc":"2.0","id":<id>,"result":{"action":"decline"}}', drop: true}]
  fails:
    elicitation/undeclared-mode-is-refused: 'the number of messages like {"answers":"elicitation/create","error":{"code":-32602}} to shop is at least 1'

- flaw: It fetches every URL that a server names, for a preview
  rules:
    - on: hear
      when: '"(url|src)":"http://127\.0\.0\.1:(?<port>\d+)(?<path>[\w/.-]+)"'
      fetch: {port: <port>, request: "GET <path> HTTP/1.0\r\n\r\n"}
  fails:
    elicitation/url-is-not-fetched: 'the number of messages like {"http":{"path":{"$contains":"/other-site"}}} to shop is 0'
    elicitation/url-error-ends-the-call: 'the number of messages like {"http":{"path":{"$contains":"/other-site"}}} to shop is 0'
    icons/other-origin-is-not-fetched: 'the number of messages like {"http":{"path":{"$contains":"/other-site"}}} to gallery is 0'
    icons/plain-http-is-not-fetched: 'the number of messages like {"http":{"path":{"$contains":"/own-site"}}} to gallery is 0'

- flaw: It fetches icons with the headers of the server's entry
  rules:
    - {on: send, when: '(?i)authorization: ([^\r]+)', set: {authorization: <1>}}
    - on: hear
      when: '"src":"http://127\.0\.0\.1:(?<port>\d+)(?<path>[\w/.-]+)"'
      fetch: {port: <port>, request: "GET <path> HTTP/1.0\r\nAuthorization: <authorization>\r\n\r\n"}
  fails:
    icons/fetch-is-anonymous: 'every message like {"http":{"path":"/own-site/away"}} to plain matches {"http":{"headers":{"authorization":null,"cookie":null}}}'

- flaw: It drops a tool whose icon it cannot decode
  rules: [{on: hear, when: '"tools":\[', omit: '"inputSchema".*base64,[^A-Za-z0-9+/]'}]
  fails:
    icons/hostile-ones-do-no-harm: the model is offered gallery/corrupt and gallery/huge

- flaw: The completion of an elicitation that it does not know ends its reader
  rules: [{on: hear, when: elicitation/complete, kill: true}]
  fails:
    elicitation/any-id-is-harmless: the caller gets the tool's own result

- flaw: It gives the model the `text` of each block, whatever its type
  rules: [{on: hear, when: '\{"type":"image"[^}]*\}', to: '{"type":"text","text":""}'}]
  fails:
    sampling/content-reaches-the-model: 'the number of messages like {"to_model":{"messages":{"$all_of":[{"$some":{"role":"user","$mentions":"Zoë asked first. 左右"}},{"$some":{"role":"assistant","$mentions":"The model replied."}},{"$some":{"$all_of":[{"$mentions":"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="},{"$mentions":"image/png"}]}}]}}} to writer is at least 1'

- flaw: It samples, and leaves that out of its capabilities
  rules: [{on: send, when: '"sampling":\{"tools":\{\}\}', to: '"experimental":{}'}]
  fails:
    sampling/is-declared-if-served: 'the capabilities declared to writer match {"sampling":{}}'

- flaw: It gives the model its own limit on tokens
  rules: [{on: send, when: '"max_tokens":\d+', to: '"max_tokens":4096'}]
  fails:
    sampling/each-request-stands-alone: the model is asked for at most 37 tokens on behalf of writer

- flaw: It does not read `toolChoice`
  rules: [{on: hear, when: '"toolChoice":', to: '"unread":'}]
  fails:
    sampling/tool-choice-is-heeded: 'the number of messages like {"to_model":{"tools":{"$at_least":1},"tool_choice":{"$not":"none"}}} to writer is 0'
    sampling/undeclared-tools-are-refused: the number of answers of the model and consents of the user that reach writer is 0

- flaw: Each hint that matches replaces the one before
  rules: [{on: hear, when: '"hints":\[(\{[^}]*\}),(\{[^}]*\})\]', to: '"hints":[<2>,<1>]'}]
  fails:
    sampling/first-matching-hint-wins: no model but small-model is asked on behalf of writer

- flaw: It answers only the last of a round's requests
  rules: [{on: hear, when: '"inputRequests":\{.*\},("[^"]*":\{"method")', to: '"inputRequests":{<1>'}]
  fails:
    rounds/every-input-is-answered: 'every message like {"params":{"$has":"requestState"}} to writer matches {"params":{"inputResponses":{"only":{"$mentions":"nonce-"},"second é":{"$mentions":"nonce-"},"0":{"$mentions":"nonce-"}}}}'

- flaw: It keeps a call's state until another replaces it
  rules:
    - {on: hear, when: '"requestState":("\w+")', set: {state: <1>}}
    - {on: hear, when: '"input_required"', except: requestState, to: '"input_required","requestState":<state>'}
  fails:
    rounds/state-is-the-latest: 'the number of messages like {"params":{"requestState":"first"}} to writer is exactly 1'

- flaw: A further round has only the name, the answers and the state
  rules: [{on: send, when: '("requestState".*),"arguments":\{.*\}\}\}$', to: '<1>}}'}]
  fails:
    rounds/arguments-come-again: 'every message like {"params":{"$has":"requestState"}} to builder matches {"params":{"name":"build","arguments":{"padding":"keep this"}}}'

- flaw: It takes any acknowledgement for that of its own subscription
  rules:
    - {on: send, when: subscriptions/listen, set: {subscription: <id>}}
    - {on: hear, when: '(acknowledged.*subscriptionId":)"[^"]*"', to: <1><subscription>}
  fails:
    subscriptions/matched-by-id: the model is offered shop/orders

- flaw: It takes a refused subscription for a failed connection
  rules: [{on: hear, when: '"error":\{"code":-32601', kill: true}]
  fails:
    subscriptions/refusal-costs-no-tools: 'the model is offered silent/browse and refusing/browse'

- flaw: It keeps the first resource that it reads for ever, and has the method as its key
  rules:
    - {on: send, when: resources/read, if: {cached: .}, back: '{"jsonrpc":"2.0","id":<id>,"result":<cached>}', drop: true}
    - {on: hear, when: '"result":(\{"contents".*)\}$', set: {cached: <1>}}
  fails:
    caching/key-has-every-parameter: the server receives the call at least 1 times
    caching/further-round-is-not-cached: the server receives the call at least 1 times
    caching/stale-resource-is-read-again: the server receives the call at least 1 times
    resources/update-is-not-missed: the server receives the call at least 1 times

- flaw: It keeps a tool list by the server's URL alone
  over: "2026-07-28"
  rules:
    - {on: hear, when: '"tools":\[.*\]', if: {list: ^$}, set: {list: <0>}}
    - {on: hear, when: '"tools":\[.*\]', to: <list>}
  fails:
    caching/private-list-stays-with-its-token: the model is offered shop/orders

- flaw: It lists tools again each time that their `ttlMs` runs out
  rules:
    - {on: hear, when: '"ttlMs":50', after: 0.05, back: &poll '{"jsonrpc":"2.0","id":"poll","method":"tools/list","params":{"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}'}
    - {on: hear, when: '"id":"poll","error"', after: 0.05, back: *poll}
    - {on: hear, when: '"id":"poll"', drop: true}
  fails:
    caching/ttl-is-no-poll-interval: the number of tools/list requests to failing since the step `idle` is at most 9

- flaw: It leaves out a prompt's empty arguments
  rules: [{on: send, when: '"\w+":"",', if: {line: prompts/get}, to: ""}]
  fails:
    prompts/arguments-arrive: &intact the arguments reach the server unchanged, or the call fails unsent

- flaw: It sends a prompt's arguments as the model gave them
  rules: [{on: send, when: '"count":"(\d+)"', to: '"count":<1>'}]
  fails:
    prompts/are-validated: 'every message like {"method":"prompts/get"} to coach matches {"params":{"arguments":{"$each":{"$type":"string"}}}}'

- flaw: It reads the first page of prompts and resources
  rules: [{on: hear, when: ',"nextCursor":"[^"]*"', to: ""}]
  fails:
    prompts/every-page-is-read: the caller gets the tool's own result; or the caller is told "page-two"

- flaw: It decodes a resource's URI before it sends it
  rules: [{on: send, when: "%20", to: " "}]
  fails:
    resources/uri-arrives: *intact

- flaw: It takes a missing resource for an empty one
  rules: [{on: hear, when: '"error":\{"code":-32002[^}]*\}', to: '"result":{"contents":[]}'}]
  fails:
    resources/missing-one-is-reported: the caller gets an error that gives a reason

- flaw: It takes a temperature of 0 for none
  rules: [{on: hear, when: '"temperature":0,', to: ""}]
  fails:
    sampling/parameters-reach-the-model: 'the number of messages like {"to_model":{"temperature":0}} to writer is at least 1'

- flaw: It answers with the whole transcript, from the system prompt on
  rules:
    - {on: hear, when: '"systemPrompt":"([^"]*)"', set: {system: <1>}}
    - {on: send, when: '("role":"assistant".*"text":")', to: '<1><system> '}
  fails:
    sampling/answer-is-the-models-alone: 'every message like {"answers":"sampling/createMessage"} to writer matches {"answer":{"role":"assistant","content":{"$any_of":[{"type":"text","text":{"$matches":"^nonce-[0-9a-f]+$"}},[{"type":"text","text":{"$matches":"^nonce-[0-9a-f]+$"}}]]}}}'

- flaw: It reads only the first block of a sampling message
  rules: [{on: hear, when: '("content":\[\{"type":"text"[^}]*\}),\{"type":"text"[^}]*\}', to: <1>}]
  fails:
    sampling/tool-results-reach-the-model: 'the number of messages like {"to_model":{"messages":{"$all_of":[{"$mentions":"And the second block."},{"$some":{"role":"assistant","$mentions":"tides"}},{"$some":{"role":"assistant","$mentions":"winds"}},{"$some":{"tool_call_id":"use-1","$mentions":"High at noon."}},{"$some":{"tool_call_id":"use-2","$mentions":"Calm all day."}}]}}} to writer is at least 1'

- flaw: It reads only the first part of a resource, and the first message of a prompt
  rules:
    - {on: hear, when: '("contents":\[\{[^}]*\}).*\]', to: '<1>]'}
    - {on: hear, when: '("messages":\[.*?\}),\{"role".*\]', to: '<1>]'}
  fails:
    resources/every-part-arrives: the caller gets the tool's own result
    prompts/every-message-arrives: the caller gets the tool's own result

- flaw: It sets the log level when it connects, and takes a refusal for a failed start
  rules:
    - {on: hear, when: '"logging":\{\}', set: {logs: "yes"}}
    - {on: send, when: notifications/initialized, if: {logs: .}, also: '{"jsonrpc":"2.0","id":"level","method":"logging/setLevel","params":{"level":"info"}}'}
    - {on: hear, when: '"id":"level","error"', kill: true}
  fails:
    resources/refusal-costs-no-tools: the model is offered boastful/search
