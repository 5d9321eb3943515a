format: 1
role: bridge
title: A platform alone means its home channel
basis:
  hermes: With no id, messages_send uses the home channel.
severity: major
cause: cannot-send

steps:
  - call: messages_send
    with: {target: "signal", message: All done}
    expect:
      - has: {success: true}
      - sent: [{to: ["+15555550199"], text: All done}]
