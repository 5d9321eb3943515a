format: 1
title: A call that cannot be written ends at its timeout, and is never sent afterwards
basis:
  resilience: The agent waits on a full pipe, or the order is placed minutes after the model was told that it had failed.
severity: minor
cause: sends-abandoned-calls
relies_on: hang/call-times-out

servers:
  shop:
    tools: [stock, upload, order]
    script:
      - {when: {call: stock}, nth: 1, do: [stop_reading, reply]}
settings:
  shop: {timeout: timeout}

steps:
  - control: shop/stock
  # This one fills the pipe, so the next cannot even begin to be written.
  - {call: shop/upload, padding_kib: 1024, expect: fails, cause: ignores-the-timeout}
  - {call: shop/order, as: purchase, expect: {any_of: [answered, fails]}, cause: ignores-the-timeout}
  - {server: shop, do: resume_reading}
  - {call: shop/stock, retry: recovery, given: answered, relies_on: [hang/server-usable-after-timeout, crash/mid-call-restarts]}
  # A host that restarts the server after a timeout gets the order through, which is sound.
  - about: purchase
    expect: {any_of: [[fails, {effects: 0}], [answered, {effects: 1}]]}
