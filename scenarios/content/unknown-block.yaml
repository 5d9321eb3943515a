format: 1
title: A block of an unknown kind does not cost the rest of the result
basis:
  resilience: A call that did run is reported as failed, so the model runs it again.
severity: advice
cause: rejects-over-one-flaw

servers:
  studio:
    tools: [ping, fetch]
    script:
      - when: {call: fetch}
        do:
          reply_with:
            content: [{type: hologram, frames: 3}, {type: text, text: $NONCE}]

steps:
  - control: studio/ping
  - {call: studio/fetch, expect: answered}
