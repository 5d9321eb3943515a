format: 1
title: A call that timed out before it could be written is never sent
basis:
  resilience: The order is placed minutes after the model was told that it had failed.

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
  - {call: shop/upload, padding_kib: 1024, given: fails}
  - {call: shop/order, as: purchase}
  - {server: shop, do: resume_reading}
  - {call: shop/stock, retry: recovery, given: answered}
  # A host that restarts the server after a timeout gets the order through, which is sound.
  - about: purchase
    expect: {any_of: [[fails, {effects: 0}], [answered, {effects: 1}]]}
