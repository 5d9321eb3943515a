format: 1
role: bridge
title: A message of another conversation gives an error, and no attachments
basis:
  resilience: A wrong id hands over the files of another chat.
severity: critical
cause: wrong-recipient

steps:
  - {call: conversations_list, given: {has: {count: 7}}}
  - call: attachments_fetch
    with: {session_key: "agent:main:telegram:dm:700100200", message_id: "9"}
    as: foreign
    expect: {any_of: [refused, {has: {attachments: {$not: {$some: {}}}}}]}
  - {about: foreign, expect: refused, cause: hides-bad-calls}
