format: 1
role: bridge
title: A message of several parts is read as its text
basis:
  resilience: The client gets the stored encoding, or nothing, for each message with a picture.
severity: major
cause: misreads-conversations

steps:
  - call: messages_read
    with: {session_key: "agent:main:discord:thread:900000000000000011:900000000000000011"}
    expect: {has: {messages: {$some: {id: "9", content: "Which mock-up is better?\n左 or 右?"}}}}
