format: 1
title: A link to a resource reaches the model
basis:
  resilience: The model cannot fetch the report that the tool made for it.
severity: minor
cause: drops-content

servers:
  studio:
    tools: [ping, fetch]
    script:
      - when: {call: fetch}
        do:
          reply_with:
            content: [{type: resource_link, name: report, uri: "reports://$NONCE"}]

steps:
  - control: studio/ping
  - {call: studio/fetch, expect: answered}
