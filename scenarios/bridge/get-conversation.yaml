format: 1
role: bridge
title: A conversation is described by its current session
basis:
  hermes: conversation_get gives the details of one conversation.
severity: major
cause: misreads-conversations

steps:
  - call: conversation_get
    with: {session_key: "agent:main:telegram:dm:700100200"}
    expect:
      has: {session_id: tg_new, chat_id: "700100200", input_tokens: 1200, output_tokens: 340, total_tokens: 1540}
