format: 1
role: bridge
title: The ten tools are listed
basis:
  hermes: The bridge has these ten tools.
severity: minor
cause: differs-from-hermes

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - request: tools/list
    expect:
      - has: {tools: {$some: {name: conversations_list}}}
      - has: {tools: {$some: {name: conversation_get}}}
      - has: {tools: {$some: {name: messages_read}}}
      - has: {tools: {$some: {name: attachments_fetch}}}
      - has: {tools: {$some: {name: events_poll}}}
      - has: {tools: {$some: {name: events_wait}}}
      - has: {tools: {$some: {name: messages_send}}}
      - has: {tools: {$some: {name: channels_list}}}
      - has: {tools: {$some: {name: permissions_list_open}}}
      - has: {tools: {$some: {name: permissions_respond}}}
