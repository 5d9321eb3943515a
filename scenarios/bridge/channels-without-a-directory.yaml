format: 1
role: bridge
title: With no directory, the open conversations are the channels
basis:
  hermes: channels_list falls back on the sessions.
severity: major
cause: misreads-conversations

steps:
  - gateway: remove_directory
  - call: channels_list
    with: {platform: slack}
    expect: {has: {channels: [{target: {$contains: "slack:C01ENGINEER"}}]}}
