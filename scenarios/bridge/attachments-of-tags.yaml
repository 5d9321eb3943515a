format: 1
role: bridge
title: A MEDIA tag is given as an attachment
basis:
  hermes: attachments_fetch gives the files that a message names.
severity: major
cause: misreads-conversations

steps:
  - call: attachments_fetch
    with: {session_key: "agent:main:telegram:dm:700100200", message_id: "7"}
    expect: {has: {count: 2, attachments: {$some: {path: /srv/demo/forecast.png}}}}
  - call: attachments_fetch
    with: {session_key: "agent:main:telegram:dm:700100200", message_id: "8"}
    expect: {has: {attachments: []}}
