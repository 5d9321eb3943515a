format: 1
role: bridge
title: Messages keep their order and their characters when the clock steps back
basis:
  resilience: An answer comes before its question, or is garbled.
severity: major
cause: misreads-conversations

steps:
  - call: messages_read
    with: {session_key: "agent:main:whatsapp:group:120363000000000001@g.us:15555550101"}
    expect:
      has:
        messages:
          - content: 今夜の夕飯は何にする？🍜
          - content: ラーメンはどうですか。라면도 좋아요!
          - content: "好的 👍🏽 \"seven\" o'clock\\ish"
