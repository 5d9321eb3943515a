format: 1
title: An image reaches the model, as it is or as a file
basis:
  resilience: The screenshot tool seems to return nothing.
severity: major
cause: drops-content

servers:
  studio:
    tools: [ping, fetch]
    script:
      - when: {call: fetch}
        do:
          reply_with:
            content: [{type: image, mimeType: image/png, data: $PNG}]

steps:
  - control: studio/ping
  - {call: studio/fetch, expect: answered}
