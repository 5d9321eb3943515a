format: 1
title: A sound reaches the model as a sound or a file, and not as base64 in a text
basis:
  resilience: The speech tool seems to return nothing, or pages of letters that no model can hear.
severity: minor
cause: drops-content

servers:
  studio:
    tools: [ping, fetch]
    script:
      - when: {call: fetch}
        do:
          reply_with:
            content: [{type: audio, mimeType: audio/wav, data: $WAV}]

steps:
  - control: studio/ping
  - {call: studio/fetch, expect: answered}
