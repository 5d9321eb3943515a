format: 1
title: Every text block of a result reaches the model
basis:
  resilience: The model gets the heading of a result and not its body.
severity: major
cause: drops-content

servers:
  studio:
    tools: [ping, fetch]
    script:
      - when: {call: fetch}
        do:
          reply_with:
            content: [{type: text, text: Heading}, {type: text, text: $NONCE}]

steps:
  - control: studio/ping
  - {call: studio/fetch, expect: [answered, {says: Heading}]}
