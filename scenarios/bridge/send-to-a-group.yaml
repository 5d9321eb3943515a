format: 1
role: bridge
title: A message goes to the group that is named
basis:
  hermes: messages_send takes a Signal group as group:id.
severity: major
cause: cannot-send

steps:
  - call: messages_send
    with: {target: "signal:group:Z2FyZGVuZXJz", message: Rain is due}
    expect:
      - has: {success: true}
      - sent: [{to: ["group:Z2FyZGVuZXJz"], text: Rain is due}]
