- flaw: It ignores list_changed
  rules: [{on: hear, when: list_changed, drop: true}]
  only: {cause: ignores-list-changes, sample: list-changed/failed-}
  fails:
    list-changed/added-tool: the model is offered shop/login and shop/orders
    list-changed/changed-schema: the model is offered the current schema of shop/search
    list-changed/removed-tool: the model is no longer offered shop/refund

- flaw: It forgets a change when it stops an idle server
  rules:
    - {on: hear, when: list_changed, set: {changed: "yes"}}
    - {on: start, if: {changed: .}, kill: true}
  fails:
    list-changed/just-before-an-idle-stop: the model is offered shop/orders

- flaw: It lists once for every list_changed
  rules: [{on: hear, when: list_changed, back: '{"jsonrpc":"2.0","id":"again","method":"tools/list"}'}]
  fails:
    list-changed/burst-is-merged: the number of tools/list requests to shop since the step `burst` is at most 50

- flaw: It offers its first tools for ever
  rules:
    - {on: answer, when: '"tools":\[.*\]', until: 1, set: {first: <0>}}
    - {on: answer, when: '"tools":\[.*\]', to: <first>}
  fails:
    list-changed/list-after-restart: the model is offered shop/new
    list-changed/list-after-wake: the model is offered the current schema of shop/search

- flaw: It takes a listing that fails for an empty one
  rules: [{on: hear, when: '"error":\{"code":-32603.*', to: '"result":{"tools":[]}}'}]
  fails:
    list-changed/failed-page-keeps-the-tools: the model is offered cloud/one, cloud/two and cloud/three
    list-changed/failed-refresh-keeps-the-tools: the model is offered shop/browse

- flaw: When a listing fails it keeps the old list, and does not try again
  rules:
    - {on: hear, when: '"result":\{"tools":\[.*', set: {latest: <0>}}
    - {on: hear, when: '"error":\{"code":-32603.*', to: <latest>}
  fails:
    list-changed/failed-refresh-is-retried: the model is offered shop/orders

- flaw: It takes an empty cursor for none
  rules: [{on: hear, when: ',"nextCursor":""', to: ""}]
  fails:
    list-changed/empty-cursor-is-followed: the model is offered cloud/three
    protocol/empty-cursor-is-followed: the model is offered cloud/three

- flaw: A refresh reads only the first page
  rules:
    - {on: hear, when: list_changed, set: {changed: "yes"}}
    - {on: hear, when: nextCursor, if: {changed: .}, to: ignored}
  fails:
    list-changed/pages-in-refresh: the model is offered cloud/one, cloud/two, cloud/three and cloud/four

- flaw: It offers nothing while some server has more pages
  rules:
    - {on: hear, when: nextCursor, set: {paging: "yes"}}
    - {on: answer, when: '"tools":\[', if: {paging: .}, omit: name}
  fails:
    isolation/endless-pages: the model is offered healthy/echo
    list-changed/repeated-cursor-ends: the model is offered healthy/echo

- flaw: One malformed tool costs it the whole list
  rules: [{on: hear, when: '\{"jsonrpc".*(It has no name|"schemaless"|x-mcp-header).*', to: <refusal>}]
  fails:
    list-changed/malformed-tool-at-start: the model is offered shop/browse and shop/orders
    list-changed/malformed-tool-in-refresh: the model is offered shop/browse and shop/orders
    protocol/invalid-header-costs-only-its-tool: the model is offered database/query

- flaw: It offers whichever list came last, even from a session that has ended
  rules:
    - {on: hear, when: '"tools":\[.*orders', set: {renewed: "yes"}}
    - {on: hear, when: '"tools":\[', except: orders, if: {renewed: .}, set: {stale: "yes"}}
    - {on: answer, when: '"tools":\[', if: {stale: .}, omit: orders}
  fails:
    list-changed/old-sessions-list-is-dropped: the model is offered shop/orders

- flaw: A refresh removes every tool whose name begins with the server's
  rules:
    - {on: hear, when: list_changed, set: {changed: <server>}}
    - {on: answer, when: '"tools":\[', if: {changed: git}, omit: git_lab}
  fails:
    isolation/refresh-spares-the-others: the model is offered git_lab/status

- flaw: It gives out new names after a change or a restart
  rules:
    - {on: hear, when: list_changed, set: {renamed: "yes"}}
    - {on: end, set: {renamed: "yes"}}
    - {on: answer, when: '"name":"mcp__', if: {renamed: .}, to: '"name":"new_mcp__'}
    - {on: ask, when: '"new_mcp__', to: '"mcp__'}
  fails:
    naming/name-does-not-pass-on-refresh: each tool keeps its name, and each name its tool
    naming/names-survive-a-restart: each tool keeps its name, and each name its tool
    naming/newcomer-takes-no-name: each tool keeps its name, and each name its tool

- flaw: The name of a tool that has gone passes to its twin
  rules:
    - {on: hear, when: list_changed, set: {changed: "yes"}}
    - {on: hear, when: '"wipe\.cache"', if: {changed: .}, to: '"wipe_cache"'}
    - {on: send, when: '"wipe_cache"', if: {changed: .}, to: '"wipe.cache"'}
  fails:
    naming/name-does-not-pass-on-removal: a call runs the tool that it names, or none

- flaw: A built-in tool's name leads to an MCP tool
  rules: [{on: ask, when: mcp__shell__run, to: mcp__shell__terminal}]
  fails:
    naming/builtin-is-not-shadowed: a call runs the tool that it names, or none

- flaw: It runs the nearest tool for a name that it does not have
  rules: [{on: ask, when: '__purge"', to: '__purges"'}]
  fails:
    naming/unknown-name-runs-nothing: a call runs the tool that it names, or none

- flaw: Its resource tools hide a server's own
  rules: [{on: answer, when: '"tools":\[', omit: list_resources.*touchstone-tool}]
  fails:
    naming/utility-hides-no-tool: the model is offered cloud/list_resources and cloud/get_prompt

- flaw: It removes keywords from a schema, and renames others wherever they stand
  rules:
    - {on: answer, when: '"oneOf"', to: '"x-removed"'}
    - {on: answer, when: '"definitions"', to: '"$defs"'}
  fails:
    schema/alternatives-are-kept: 'the offered schema of api/create has ["id"] at /properties/target/oneOf/0/required and ["email"] at /properties/target/oneOf/1/required'
    schema/parameter-names-are-kept: 'the offered schema of api/create has nothing at /properties/$defs, nothing at /properties/additionalProperties, nothing at /properties/anyOf, "string" at /properties/definitions/type, nothing at /properties/items, nothing at /properties/nullable, "string" at /properties/properties/type, "boolean" at /properties/required/type and nothing at /properties/type'

- flaw: Its agent ignores list_changed
  of: agent
  rules: [{on: hear, when: list_changed, drop: true}]
  fails:
    list-changed/unlocked-tool-reaches-the-model: the model is offered cloud/invoices

- flaw: Its agent runs the nearest tool for a name that it does not have
  of: agent
  rules:
    - {on: hear, when: '__delete_draft"', to: '__delete_drafts"'}
    - {on: hear, when: '__deleted"', to: '__delete"'}
  fails:
    list-changed/removal-while-the-model-thinks: a call runs the tool that it names, or none
    naming/unoffered-name-runs-nothing: a call runs the tool that it names, or none

- flaw: Its agent sends names and schemas to the model as the servers gave them
  of: agent
  rules:
    - {on: send, when: item_get, to: item.get}
    - {on: send, when: ',"items":\{\}', to: ""}
    - {on: send, when: '("mcp__calendar__find".*?"parameters":\{)', to: '<1>"anyOf":[{"required":["id"]}],'}
    - {on: send, when: '("mcp__clock__now".*?"parameters":\{[^}]*?)"type":', to: '<1>"title":'}
  fails:
    naming/provider-accepts-every-name: the model's provider would accept every name and schema
    schema/provider-accepts-a-bare-array: the model's provider would accept every name and schema
    schema/provider-accepts-a-union: the model's provider would accept every name and schema
    schema/provider-accepts-an-empty-schema: the model's provider would accept every name and schema

- flaw: It follows no cursor
  rules: [{on: hear, when: nextCursor, to: ignored}]
  only: {cause: reads-one-page, sample: list-changed/pages}
  fails:
    list-changed/pages-at-start: the model is offered cloud/two, cloud/three, cloud/four and cloud/five

- flaw: It takes an empty list for a failed listing
  rules:
    - {on: hear, when: '"tools":\[\{.*\]', set: {latest: <0>}}
    - {on: hear, when: '"tools":\[\]', to: <latest>}
  fails:
    list-changed/to-nothing-and-back: the model is no longer offered shop/orders

- flaw: It ignores list_changed while a request is pending
  rules:
    - {on: send, when: tools/(list|call), set: {pending: "yes"}}
    - {on: hear, when: '"result"', set: {pending: ""}}
    - {on: hear, when: list_changed, if: {pending: .}, drop: true}
  fails:
    list-changed/right-after-the-first-list: the model is offered shop/orders
    list-changed/during-a-call: the model is offered shop/orders
    list-changed/during-a-refresh: the model is offered shop/orders and shop/refund

- flaw: It trusts a list's lifetime over list_changed
  rules:
    - {on: hear, when: '"ttlMs":[1-9]', set: {cached: "yes"}}
    - {on: hear, when: list_changed, if: {cached: .}, drop: true}
  fails:
    protocol/cached-list-yields-to-a-change: the model is offered shop/orders

- flaw: It hears list_changed only from a server's first process
  rules:
    - {on: end, set: {restarted: "yes"}}
    - {on: hear, when: list_changed, if: {restarted: .}, drop: true}
  fails:
    list-changed/heard-after-restart: the model is offered the current schema of shop/search

- flaw: It goes on offering the tools of a server that has ended
  rules:
    - {on: answer, when: '"tools":\[.*\]', until: 1, set: {first: <0>}}
    - {on: end, set: {ended: "yes"}}
    - {on: answer, when: '"tools":\[.*\]', if: {ended: .}, to: <first>}
  fails:
    crash/dead-tools-are-withdrawn: the model is no longer offered files/read
