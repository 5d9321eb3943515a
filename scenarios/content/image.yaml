format: 1
title: An image reaches the model as an image or a file, and not as base64 in a text
basis:
  resilience: The screenshot tool seems to return nothing, or pages of letters that no model can see.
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
