format: 1
role: bridge
title: A name is looked up in the directory
basis:
  hermes: messages_send takes the name of a channel.
severity: major
cause: cannot-send

steps:
  - call: messages_send
    with: {target: "signal:Fern Owner", message: Watered}
    expect:
      - has: {success: true}
      - sent: [{to: ["+15555550123"], text: Watered}]
