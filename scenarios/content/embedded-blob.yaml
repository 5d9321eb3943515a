format: 1
title: The bytes of an embedded resource reach the model as media or a file, and not as base64 in a text
basis:
  resilience: A document that the tool returns arrives empty or unreadable.
severity: minor
cause: drops-content

servers:
  studio:
    tools: [ping, fetch]
    script:
      - when: {call: fetch}
        do:
          reply_with:
            content: [{type: resource, resource: {uri: "scans://1.png", mimeType: image/png, blob: $PNG}}]

steps:
  - control: studio/ping
  - {call: studio/fetch, expect: answered}
