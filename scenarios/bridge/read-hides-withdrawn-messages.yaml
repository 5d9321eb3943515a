format: 1
role: bridge
title: Messages that were rewound or compacted away are not read
basis:
  resilience: The client acts on words that the user took back.
severity: major
cause: misreads-conversations

steps:
  - call: messages_read
    with: {session_key: "agent:main:slack:group:C01ENGINEER:1784538000.000100"}
    expect: {has: {messages: [{id: "12"}, {id: "13"}]}}
  - call: messages_read
    with: {session_key: "agent:main:matrix:group:!ops:example.test:@noor:example.test"}
    expect: {has: {messages: [{id: "24"}, {id: "25"}]}}
