format: 1
title: The bytes of an embedded resource reach the model, as they are or as a file
basis:
  resilience: A document that the tool returns arrives empty.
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
