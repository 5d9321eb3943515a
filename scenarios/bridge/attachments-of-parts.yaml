format: 1
role: bridge
title: The pictures in a message are given as attachments
basis:
  hermes: attachments_fetch gives the parts of a message that are not text.
severity: major
cause: misreads-conversations

steps:
  - call: attachments_fetch
    with: {session_key: "agent:main:discord:thread:900000000000000011:900000000000000011", message_id: "9"}
    expect:
      - has: {attachments: {$some: {type: image, url: "https://cdn.example.test/a.png"}}}
      - has: {attachments: {$some: {type: image, url: "https://cdn.example.test/b.png"}}}
