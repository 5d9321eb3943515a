format: 1
title: A sound reaches the model, as it is or as a file
basis:
  resilience: The speech tool seems to return nothing.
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
