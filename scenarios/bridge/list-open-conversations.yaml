format: 1
role: bridge
title: Open conversations are listed, the latest first
basis:
  hermes: conversations_list gives the active conversations of every platform.
severity: major
cause: misreads-conversations

steps:
  - call: conversations_list
    expect:
      has:
        count: 7
        conversations:
          - {session_id: tg_empty, platform: telegram, display_name: Book Club}
          - {session_id: mx_room, platform: matrix}
          - {session_id: sg_bare, platform: signal}
          - {session_id: wa_group, platform: whatsapp, user_name: 陽菜}
          - {session_id: sl_thread, platform: slack}
          - {session_id: dc_thread, platform: discord}
          - {session_id: tg_new, session_key: "agent:main:telegram:dm:700100200"}
