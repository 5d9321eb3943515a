format: 1
title: The text of an embedded resource reaches the model
basis:
  resilience: A file that the tool returns arrives empty.
severity: major
cause: drops-content

servers:
  studio:
    tools: [ping, fetch]
    script:
      - when: {call: fetch}
        do:
          reply_with:
            content: [{type: resource, resource: {uri: "notes://1", text: $NONCE}}]

steps:
  - control: studio/ping
  - {call: studio/fetch, expect: answered}
