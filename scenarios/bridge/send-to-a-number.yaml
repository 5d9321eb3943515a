format: 1
role: bridge
title: A message goes once to the number that is named
basis:
  hermes: messages_send takes a target of the form platform:id.
severity: major
cause: cannot-send

steps:
  - call: messages_send
    with: {target: "signal:+15555550142", message: 今夜 at eight 🍜}
    expect:
      - has: {success: true}
      - sent: [{to: ["+15555550142"], text: 今夜 at eight 🍜}]
