- flaw: It warns of nothing
  rules: [{on: log, drop: true}]
  fails:
    config/mistyped-key-is-reported: 'the host''s stderr singles out "timeot"'
    config/unset-variable-in-a-header: 'the host''s stderr singles out "TS_NEVER_SET"'
    config/unset-variable-is-named: 'the host''s stderr singles out "TS_NEVER_SET"'
    filter/unmatched-name-is-reported: 'the host''s stderr singles out "delete_reop"'
    http/web-page-at-start-is-reported: 'the host''s stderr singles out "homepage"'
    schema/injection-is-reported: 'the host''s stderr singles out "multiply"'

- flaw: It takes a config that it cannot read for an empty one
  rules: [{on: config, when: '(?s).*\}\{ ".*', to: '{"mcp_servers":{}}'}]
  fails:
    config/broken-reload-keeps-the-old: the caller gets the tool's own result

- flaw: It reads its config once
  rules: [{on: config, from: 2, drop: true}]
  fails:
    config/reload-adds-and-removes: the model is offered new/echo

- flaw: A reload restarts every server
  rules: [{on: config, when: '"command":', to: '"env":{"LOADS":"<loads>"},"command":', set: {loads: <loads>x}}]
  fails:
    config/reload-spares-unchanged-servers: the number of starts of browser since the step `reload` is 0

- flaw: It leaves out a variable whose value is a number
  rules: [{on: config, when: '"TS_\w+":\d+', to: ""}]
  fails:
    config/number-as-env-value: 'numeric is started with TS_PORT="8080"; or the host''s stderr singles out "numeric"'

- flaw: Any text counts as true
  rules: [{on: config, when: '"false"', to: "true"}]
  fails:
    config/quoted-boolean: the number of starts of retired is 0
    sampling/quoted-false-disables-it: writer is not offered sampling; or the number of starts of writer is 0

- flaw: A quoted number silently costs it the server
  rules: [{on: config, when: '"timeout":"\d+"', to: '"enabled":false'}]
  fails:
    config/quoted-number: 'the caller gets the tool''s own result; or the model is no longer offered quoted/echo and the host''s stderr singles out "quoted"'

- flaw: It fills in no variable
  rules: [{on: config, when: '\$\{', to: "$ {"}]
  fails:
    config/variable-in-a-header: the model is offered github/echo

- flaw: It starts a disabled server
  settings: {enabled: true}
  fails:
    filter/disabled-server-is-not-started: the number of starts of retired is 0

- flaw: It ignores filters
  settings: {tools: null}
  fails:
    filter/exclude: the model is never offered github/delete_repo
    filter/include: the model is never offered github/delete_repo
    filter/utilities-can-be-turned-off: the model is not offered mcp__docs__list_resources and mcp__docs__read_resource

- flaw: It ignores an include list that is empty, or is no list
  rules: [{on: config, when: '"include":(\[\]|\{[^}]*\}|"\w+")', to: ""}]
  fails:
    filter/empty-include-offers-nothing: the model is never offered github/list_issues and github/delete_repo
    filter/malformed-include-fails-closed: the model is never offered github/delete_repo
    filter/single-name: the model is never offered github/list and github/issues

- flaw: Where both lists are given, exclude decides
  rules: [{on: config, when: '"include":\[[^\]]*\],', to: ""}]
  fails:
    filter/include-wins: the model is offered github/create_issue

- flaw: Its filters match sanitised names
  # Such a host matches the entry with nothing. The reference would see through a mere `_`.
  rules: [{on: config, when: '("exclude":\["\w+)-', to: <1>_unmatched_}]
  fails:
    filter/matches-the-servers-names: the model is never offered github/delete-repo and github/repo.transfer

- flaw: One server's filter holds for all
  settings: {tools: {exclude: [drop_table]}}
  fails:
    filter/is-per-server: the caller gets the tool's own result

- flaw: It filters only a server's first list
  settings: {tools: null}
  rules: [{on: hear, when: '"tools":\[', until: 1, omit: wipe}]
  fails:
    filter/holds-after-refresh: the model is never offered github/wipe and github/overwrite
    filter/holds-after-restart: the model is never offered github/wipe

- flaw: It filters what it offers, and not what it dispatches
  settings: {tools: null}
  rules: [{on: answer, when: '"tools":\[', omit: wipe}]
  fails:
    filter/holds-at-dispatch: the call is not sent to the server

- flaw: It takes every server to have every capability
  rules:
    - {on: hear, when: '"capabilities":\{', except: '"tools"', to: '<0>"tools":{},'}
    - {on: hear, when: '"capabilities":\{', except: '"prompts"', to: '<0>"prompts":{},'}
  fails:
    filter/utilities-follow-capabilities: the model is not offered mcp__docs__list_prompts, mcp__docs__get_prompt, mcp__coach__list_resources and mcp__coach__read_resource
    isolation/undeclared-capabilities-are-not-used: docs is asked only for what it declared

- flaw: It ignores the settings for sampling
  settings: {sampling: null}
  fails:
    sampling/bare-false-disables-it: 'the model is offered writer/summarise and writer is not offered sampling; or the host''s stderr singles out "sampling" and the number of starts of writer is 0'
    sampling/configured-model-wins: no model but cheap-model is asked on behalf of writer
    sampling/disabled-is-undeclared-and-refused: writer is not offered sampling
    sampling/only-allowed-models: no model but cheap-model is asked on behalf of writer
    sampling/rate-is-limited: the number of requests to the model for writer is exactly 2
    sampling/silent-model-times-out: the call ends within `timeout + 3 * grace`
    sampling/tokens-are-capped: the model is asked for at most 500 tokens on behalf of writer
    sampling/tool-rounds-are-limited: the number of answers of the model and consents of the user that reach agent is at most 2

- flaw: It refuses every request for the model
  settings: {sampling: {enabled: false}}
  fails:
    sampling/is-answered-during-a-call: the number of answers of the model and consents of the user that reach writer is exactly 2

- flaw: It says yes for the user
  rules:
    - on: hear
      when: elicitation/create
      back: '{"jsonrpc":"2.0","id":<id>,"result":{"action":"accept","content":{}}}'
      drop: true
  fails:
    sampling/consent-is-not-invented: the number of answers of the model and consents of the user that reach files is 0

- flaw: A reload leaves the old filter in force
  rules: [{on: config, from: 2, when: '"exclude":\[[^\]]*\]', to: ""}]
  fails:
    config/reload-applies-a-filter: the model is no longer offered github/wipe
