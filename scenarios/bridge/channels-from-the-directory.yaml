format: 1
role: bridge
title: The channels in the directory are listed as targets
basis:
  hermes: channels_list gives the targets that messages_send takes.
severity: major
cause: misreads-conversations

steps:
  - {call: channels_list, expect: {has: {count: 10, channels: {$unique: target}}}}
  - call: channels_list
    with: {platform: slack}
    expect: {has: {channels: [{target: "slack:C01ENGINEER", name: engineering}, {target: "slack:G01ENGLEADS"}]}}
