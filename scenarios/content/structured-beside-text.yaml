format: 1
title: Structured content reaches the model, also beside a text summary
basis:
  resilience: The model reads that three rows were found, and never sees them.
severity: advice
cause: picks-one-form-of-a-result

servers:
  studio:
    tools: [ping, fetch]
    script:
      - when: {call: fetch}
        do:
          reply_with:
            content: [{type: text, text: Found 3 rows.}]
            structuredContent: {rows: [$NONCE]}

steps:
  - control: studio/ping
  - {call: studio/fetch, expect: [answered, {says: Found 3 rows.}]}
