- flaw: It ignores the arguments that narrow an answer
  of: bridge
  rules:
    - {on: ask, when: '"(limit|platform|search)":("[^"]*"|\d+),?', to: ""}
    - {on: ask, when: '(events_poll.*)"session_key":"[^"]*",?', to: <1>}
    - {on: ask, when: ',\}', to: '}'}
  fails:
    bridge/channels-from-the-directory: 'the answer matches {"channels":[{"target":"slack:C01ENGINEER","name":"engineering"},{"target":"slack:G01ENGLEADS"}]}'
    bridge/events-in-pages: 'the answer matches {"events":{"$length":2}}'
    bridge/events-of-one-conversation: 'the answer matches {"events":[{"content":"Here"}]}'
    bridge/list-by-platform: 'the answer matches {"conversations":[{"session_id":"tg_empty"},{"session_id":"tg_new"}]}'
    bridge/list-limit: 'the answer matches {"conversations":[{"session_id":"tg_empty"},{"session_id":"mx_room"}]}'
    bridge/list-search: 'the answer matches {"conversations":[{"session_id":"mx_room"}]}'
    bridge/read-limit: 'the answer matches {"count":2,"total_in_session":3,"messages":[{"id":"7"},{"id":"8"}]}'

- flaw: It reports a failure as a success
  of: bridge
  rules: [{on: answer, when: '.*("isError":true|"error\\?").*', to: <success>}]
  fails:
    bridge/attachments-stay-in-their-conversation: the request gets an error
    bridge/bad-calls-are-refused: the request gets an error
    bridge/send-refused: the request gets an error
    bridge/send-to-an-unknown-target: the request gets an error
    bridge/send-undelivered: the request gets an error
    bridge/unknown-approval: the request gets an error
    bridge/unknown-conversation: the request gets an error

- flaw: It finds no attachments
  of: bridge
  rules: [{on: answer, if: {request: attachments_fetch}, omit: type}]
  fails:
    bridge/attachments-of-parts: 'the answer matches {"attachments":{"$some":{"type":"image","url":"https://cdn.example.test/a.png"}}}'
    bridge/attachments-of-tags: 'the answer matches {"count":2,"attachments":{"$some":{"path":"/srv/demo/forecast.png"}}}'

- flaw: It knows no channels but the directory's
  of: bridge
  rules: [{on: answer, if: {request: channels_list}, omit: target}]
  fails:
    bridge/channels-without-a-directory: 'the answer matches {"channels":[{"target":{"$contains":"slack:C01ENGINEER"}}]}'

- flaw: It misses a message that is no later than the last
  of: bridge
  rules: [{on: answer, if: {request: events_poll}, omit: Second}]
  fails:
    bridge/clock-steps-back: 'the answer matches {"events":[{"content":"Second"}]}'
    bridge/equal-timestamps: 'the answer matches {"events":[{"content":"Second"}]}'

- flaw: It misses a message in the log, and one in a conversation that has just opened or ended
  of: bridge
  rules: [{on: answer, if: {request: events_poll}, omit: Are you there|Hello|Goodbye}]
  fails:
    bridge/event-in-a-new-conversation: 'the answer matches {"events":[{"session_key":"agent:main:telegram:dm:700100999","content":"Hello"}]}'
    bridge/last-words-are-an-event: 'the answer matches {"events":[{"content":"Goodbye"}]}'
    bridge/write-in-the-wal-is-seen: 'the answer matches {"events":[{"content":"Are you there?"}]}'

- flaw: It silently loses the first messages of a burst
  of: bridge
  rules: [{on: answer, if: {request: events_poll}, omit: '"Message \d"'}]
  fails:
    bridge/overflow-is-not-silent: 'the answer matches {"events":{"$length":1500,"$unique":"content"}}, or an answer says that events were lost'

- flaw: It adds old and inner rows to events and transcripts
  of: bridge
  rules:
    - on: answer
      when: '\\"(events|messages)\\": ?\[(\\n| )*\{'
      to: '<0>\"id\":\"5\",\"role\":\"tool\",\"content\":\"Raw output\"},{'
  fails:
    bridge/event-for-a-new-message: 'the answer matches {"events":[{"type":"message","session_key":"agent:main:telegram:dm:700100200","role":"user","content":"And on Sunday?"}]}'
    bridge/read-hides-withdrawn-messages: 'the answer matches {"messages":[{"id":"12"},{"id":"13"}]}'
    bridge/read-what-was-said: 'the answer matches {"messages":[{"id":"4","role":"user","content":"Will it rain in Porto tomorrow?"},{"id":"7","role":"assistant","content":{"$contains":"Light rain"}},{"id":"8","role":"user","content":"Thanks!"}]}'

- flaw: It handles only ASCII
  of: bridge
  rules:
    - {on: ask, when: '[\x80-\xFF]+', to: "?"}
    - {on: answer, when: '[\x80-\xFF]+', to: "?"}
  fails:
    bridge/read-keeps-order-and-text: 'the answer matches {"messages":[{"content":"今夜の夕飯は何にする？🍜"},{"content":"ラーメンはどうですか。라면도 좋아요!"},{"content":"好的 👍🏽 \"seven\" o''clock\\ish"}]}'
    bridge/read-multi-part: 'the answer matches {"messages":{"$some":{"id":"9","content":"Which mock-up is better?\n左 or 右?"}}}'
    bridge/send-to-a-number: 'what Signal is asked to send matches [{"to":["+15555550142"],"text":"今夜 at eight 🍜"}]'

- flaw: It reads the database once
  of: bridge
  rules: [{on: answer, omit: Has everyone read it|fresh|Watered}]
  fails:
    bridge/list-follows-the-gateway: 'the answer matches {"conversations":[{"session_id":"fresh","display_name":"Ada"},{"session_id":"tg_new"}]}'
    bridge/read-a-fresh-write: 'the answer matches {"messages":[{"content":"Has everyone read it?"}]}'
    bridge/send-is-mirrored: 'the answer matches {"messages":[{"role":"assistant","content":"Watered"}]}'

- flaw: It leaves out conversations that have no messages
  of: bridge
  rules: [{on: answer, omit: tg_empty}]
  fails:
    bridge/list-open-conversations: 'the answer matches {"count":7,"conversations":[{"session_id":"tg_empty","platform":"telegram","display_name":"Book Club"},{"session_id":"mx_room","platform":"matrix"},{"session_id":"sg_bare","platform":"signal"},{"session_id":"wa_group","platform":"whatsapp","user_name":"陽菜"},{"session_id":"sl_thread","platform":"slack"},{"session_id":"dc_thread","platform":"discord"},{"session_id":"tg_new","session_key":"agent:main:telegram:dm:700100200"}]}'

- flaw: It describes a conversation by an earlier session
  of: bridge
  rules: [{on: answer, when: tg_new, to: tg_old}]
  fails:
    bridge/get-conversation: 'the answer matches {"session_id":"tg_new","chat_id":"700100200","input_tokens":1200,"output_tokens":340,"total_tokens":1540}'

- flaw: A search or a locked database makes a listing fail
  of: bridge
  rules: [{on: ask, when: conversations_list, from: 2, back: <failure>, drop: true}]
  fails:
    bridge/read-while-locked: 'the answer matches {"count":7}'
    bridge/search-past-a-nameless-chat: 'the answer matches {"conversations":[{"session_id":"tg_new"}]}'

- flaw: It lists an approval that nobody asked for
  of: bridge
  rules: [{on: answer, when: '\\"approvals\\": ?\[', to: '<0>{}'}]
  fails:
    bridge/no-open-approvals: 'the answer matches {"count":0,"approvals":[]}'

- flaw: It lacks the tools for approvals
  of: bridge
  rules: [{on: answer, when: '"tools":\[', omit: '"permissions_'}]
  fails:
    bridge/ten-tools: 'the answer matches {"tools":{"$some":{"name":"permissions_list_open"}}}'

- flaw: It sends everything to one contact
  of: bridge
  rules: [{on: ask, when: '"target":"[^"]*"', to: '"target":"signal:+15555550151"'}]
  fails:
    bridge/send-reaches-nobody-else: 'the request succeeds and what Signal is asked to send matches [{"to":["3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b"]}], or the request gets an error and what Signal is asked to send matches []'
    bridge/send-to-a-group: 'what Signal is asked to send matches [{"to":["group:Z2FyZGVuZXJz"],"text":"Rain is due"}]'
    bridge/send-to-a-name: 'what Signal is asked to send matches [{"to":["+15555550123"],"text":"Watered"}]'
    bridge/send-to-an-ambiguous-name: what Signal is asked to send matches []
    bridge/send-to-the-home-channel: 'what Signal is asked to send matches [{"to":["+15555550199"],"text":"All done"}]'

- flaw: It reads nothing during a wait
  of: bridge
  rules:
    - {on: ask, when: conversations_list|cancelled, if: {waiting: .}, drop: true}
    - {on: eof, if: {waiting: .}, drop: true}
    - {on: ask, when: events_wait, set: {waiting: "yes"}}
  fails:
    bridge/eof-during-a-wait: the process ends
    bridge/wait-blocks-nothing: 'the answer matches {"count":7}'

- flaw: A wait never ends
  of: bridge
  rules: [{on: answer, if: {request: events_wait}, drop: true}]
  fails:
    bridge/wait-times-out: 'the answer matches {"event":null,"reason":"timeout"}'
    bridge/wait-wakes: 'the answer matches {"event":{"type":"message","content":"Wake up"}}'

- flaw: It gives events for what was said before it started
  of: bridge
  rules:
    - on: answer
      when: '\\"events\\": ?\[(\\n| )*\{'
      if: {request: '"after_cursor":0', line: Catching up}
      to: '<0>\"id\":\"5\",\"role\":\"tool\",\"content\":\"Raw output\"},{'
  fails:
    bridge/history-is-not-replayed: 'the answer matches {"events":{"$each":{"content":{"$contains":"Catching up"}}}}'

- flaw: It gives events for a tool's output
  of: bridge
  rules:
    - on: answer
      when: '\\"events\\": ?\[(\\n| )*\{'
      if: {line: It will be dry}
      to: '<0>\"id\":\"5\",\"role\":\"tool\",\"content\":\"Raw output\"},{'
  fails:
    bridge/no-events-for-inner-rows: 'the answer matches {"events":[{"role":"assistant","content":"It will be dry"}]}'

- flaw: It ignores cancellations
  of: bridge
  rules: [{on: ask, when: notifications/cancelled, drop: true}]
  fails:
    bridge/wait-can-be-cancelled: the request has no reply, or the request gets an error
